import http.client
import secrets
import socket
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from genewire.cli.arguments import DataDir
from genewire.cli.processes import DATABASE_PATIENCE, load_settings, supervising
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
    # A token that was given is known already, and stays out of a service's log.
    secret = settings.token and not sys.stdout.isatty()
    settings.token = settings.token or lasting_token(settings.data_dir)
    address = _ANY_ADDRESS.get(settings.host, settings.host)
    here = _url(address, settings.port)
    for_others = _url(socket.gethostname(), settings.port) if address != settings.host else here
    with supervising(settings) as supervisor:
        backend = supervisor.start("genewire_backend")
        from genewire.store.setup import keep_address, note_where_tables_are, set_up

        store = set_up(settings, DATABASE_PATIENCE)
        note_where_tables_are(settings)
        if settings.workers and not settings.database_url:
            store.workers.dismiss()  # the last server's, which need not be waited for
        keep_address(settings.data_dir, settings.public_url or for_others)
        backend.release()
        supervisor.start_workers(store)
        while _health(address, settings.port) not in ({200} if settings.workers else {200, 503}):
            supervisor.wait(0.03)
        login = f"{settings.public_url or here}/login?token="
        link = login + quote(settings.token, safe="")
        print(
            f"genewire is ready. Data is kept in {settings.data_dir}. Stop with "
            f"Ctrl+C.\nOpen {login + '$GENEWIRE_TOKEN' if secret else link}",
            flush=True,
        )
        if browser:
            import webbrowser

            webbrowser.open(link)
        while True:
            supervisor.wait()


def lasting_token(data_dir: Path) -> str:
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = data_dir / "token"
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_urlsafe(32))
    return path.read_text().strip()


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


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _health(host: str, port: int) -> int | None:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=5)) as connection:
            connection.request("GET", "/api/health")
            return connection.getresponse().status
    except (OSError, http.client.HTTPException):
        return None
