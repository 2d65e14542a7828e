import socket
from typing import Annotated

import typer

from genewire.cli.arguments import DataDir
from genewire.cli.processes import DATABASE_PATIENCE, load_settings, supervising
from genewire.errors import OptionError, StateError


def worker(
    data_dir: DataDir = None,
    check: Annotated[
        bool, typer.Option("--check", help="Start none; succeed if one is alive on this machine.")
    ] = False,
) -> None:
    """Run more workers for a server's data directory, one for each core."""
    from genewire.store.setup import set_up, wait_for_servers_directory

    settings = load_settings(data_dir=data_dir)
    if check:
        if not set_up(settings).workers.count(socket.gethostname()):
            raise StateError("No worker on this machine has reported. See its log for the cause.")
        return
    if not settings.workers:
        raise OptionError("GENEWIRE_WORKERS is 0. Unset it, or give the number of workers to run.")
    wait_for_servers_directory(settings, DATABASE_PATIENCE)
    with supervising(settings) as supervisor:
        supervisor.start_workers(set_up(settings, DATABASE_PATIENCE))
        print(
            f"Workers for {settings.data_dir}: {settings.workers}. Stop them with Ctrl+C.",
            flush=True,
        )
        while True:
            supervisor.wait()
