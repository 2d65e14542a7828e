from genewire.cli.arguments import DataDir
from genewire.cli.processes import load_settings, supervising


def worker(data_dir: DataDir = None) -> None:
    """Run more workers for a server's data directory, one for each core."""
    settings = load_settings(data_dir=data_dir)
    with supervising(settings) as supervisor:
        from genewire.store.setup import set_up

        set_up(settings)
        supervisor.start_workers(settings.workers)
        print(
            f"Workers for {settings.data_dir}: {settings.workers}. Stop them with Ctrl+C.",
            flush=True,
        )
        while True:
            supervisor.wait()
