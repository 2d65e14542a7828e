"""Redis and PostgreSQL as processes of our own, on free loopback ports, set up as Compose says."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import psycopg

from tests.support.server import TOKEN, free_port, wait_for
from tests.support.shared import ROOT

SECRETS = {
    "GENEWIRE_TOKEN": TOKEN,
    "POSTGRES_PASSWORD": secrets.token_hex(16),
    "REDIS_PASSWORD": secrets.token_hex(16),
}
_FOLDERS = [*Path("/usr/lib/postgresql").glob("*/bin"), "/usr/sbin"]


def program(name):
    path = os.pathsep.join(map(str, [ROOT / ".venv/services/bin", os.environ["PATH"], *_FOLDERS]))
    found = shutil.which(name, path=path)
    assert found, f"{name} is not installed; scripts/test installs it"
    return found


def read_compose(variables):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(
        command, cwd=ROOT, env={"PATH": os.defpath, **variables}, capture_output=True, text=True
    )


@cache
def compose():
    """The services, as Compose itself resolves them."""
    answer = read_compose(SECRETS)
    assert not answer.returncode, answer.stderr
    return json.loads(answer.stdout)["services"]


class Service:
    def __init__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp())
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        name, *arguments = self.command
        self.process = subprocess.Popen([program(name), *arguments], **self.options)
        wait_for(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, f"{name} stopped"

    def answers(self):
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))

    def crash(self):
        self.process.send_signal(self.crash_signal)
        self.process.wait(30)


class Redis(Service):
    crash_signal = signal.SIGKILL

    def __init__(self):
        super().__init__()
        self.command = [*compose()["redis"]["command"], "--bind", "127.0.0.1"]
        self.command += ["--port", str(self.port)]


class Postgres(Service):
    crash_signal = signal.SIGQUIT  # no checkpoint, so the next start recovers from the log

    def __init__(self):
        super().__init__()
        self.options["stderr"] = subprocess.DEVNULL
        (self.folder / "password").write_text(SECRETS["POSTGRES_PASSWORD"])
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        create = ["-Ddata", "-Ugenewire", "-Ascram-sha-256", "--pwfile=password", "-EUTF8", "-N"]
        subprocess.run([program("initdb"), *create, "--no-locale"], check=True, **self.options)
        self.command = [*compose()["postgres"]["command"], "-Ddata", "-h127.0.0.1", "-k", ""]
        self.command += [f"-p{self.port}"]

    def url(self, database):
        password = SECRETS["POSTGRES_PASSWORD"]
        return f"postgresql://genewire:{password}@127.0.0.1:{self.port}/{database}"

    def answers(self):
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, name=None):
        name = name or f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Nginx(Service):
    """The proxy of docs/operations.md, with its `location` block as it stands there."""

    crash_signal = signal.SIGTERM

    def __init__(self, port):
        super().__init__()
        self.port = port
        self.command = ["nginx", "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def forwarding_to(self, server):
        manual = (ROOT / "docs/operations.md").read_text()
        location = manual.partition("```nginx")[2].partition("```")[0]
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
            + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
            + f"server {{ listen 127.0.0.1:{self.port};"
            + location.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")
            + "}}"
        )
        return self
