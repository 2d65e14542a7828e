import http.client
import socket
from contextlib import closing
from typing import Annotated
from urllib.parse import quote

import typer

from genewire.cli.arguments import DataDir
from genewire.cli.processes import load_settings, supervising
from genewire.errors import OptionError

_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            help="The address to listen on; 0.0.0.0 lets other machines in.  [default: 127.0.0.1]"
        ),
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="[default: 8000, or any free port if that is taken]")
    ] = None,
    data_dir: DataDir = None,
    browser: Annotated[bool, typer.Option(help="Open the application when it is ready.")] = True,
) -> None:
    """Start the application and its workers."""
    settings = load_settings(host=host, port=port, data_dir=data_dir)
    settings.port = _free_port(
        settings.host, settings.port, chosen="port" in settings.model_fields_set
    )
    from genewire.store.setup import lasting_token, set_up

    store = set_up(settings)
    settings.token = settings.token or lasting_token(settings.data_dir)
    store.chunks.release_all()
    with supervising(settings) as supervisor:
        supervisor.start("genewire_backend")
        supervisor.start_workers(settings.workers)
        address = _ANY_ADDRESS.get(settings.host, settings.host)
        while not _is_ready(address, settings.port):
            supervisor.wait()
        shown = f"[{address}]" if ":" in address else address
        link = f"http://{shown}:{settings.port}/login?token={quote(settings.token, safe='')}"
        print(
            f"genewire is ready. Data is kept in {settings.data_dir}. Stop with "
            f"Ctrl+C.\nOpen {link}",
            flush=True,
        )
        if browser:
            import webbrowser

            webbrowser.open(link)
        while True:
            supervisor.wait()


def _free_port(host: str, port: int, *, chosen: bool) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        if not chosen:
            return _free_port(host, 0, chosen=True)
        cause = str(error.strerror).partition(" (")[0]
        raise OptionError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from None


def _is_ready(host: str, port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=5)) as connection:
            connection.request("GET", "/api/health")
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
