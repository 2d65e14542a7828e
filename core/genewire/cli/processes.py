"""Starting the server's processes, restarting those that die, and stopping them all."""

import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from genewire import lifeline
from genewire.errors import OptionError, StateError

if TYPE_CHECKING:
    from genewire.settings import Settings
    from genewire.store import Store

DATABASE_PATIENCE = 60
_MOST_QUICK_DEATHS = 5
_QUICK_SECONDS = 10
_TUNING = {
    # Each worker keeps to one core, and can fork safely only while it has one thread.
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


def load_settings(**given: Any) -> "Settings":
    from pydantic import ValidationError

    from genewire.settings import Settings

    try:
        return Settings(**{key: value for key, value in given.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise OptionError(
            f"The server's setting {first['loc'][0]} is {first['input']!r}: "
            f"{first['msg'].removeprefix('Value error, ')}."
        ) from None


def open_store(data_dir: Path | None, *, create: bool = False) -> "Store":
    """For a command that manages a server, running or not."""
    from genewire.store.database import EMBEDDED
    from genewire.store.setup import has_tables_elsewhere, set_up

    settings = load_settings(data_dir=data_dir)
    if not (create or has_tables_elsewhere(settings.data_dir)):
        if not (settings.data_dir / EMBEDDED).exists():
            raise OptionError(
                f"No server has used {settings.data_dir} yet. Name the server's --data-dir, or "
                'start one with "genewire serve".'
            )
        if settings.database_url:
            raise OptionError(
                f"{settings.data_dir} has tables of its own, but GENEWIRE_DATABASE_URL names "
                "others. Unset it, or name the server's --data-dir."
            )
    return set_up(settings)


class Child:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._command, self._environment, self._quick_deaths = command, environment, 0
        self._start()

    def _start(self) -> None:
        self._began = time.monotonic()
        # -P: a file in the user's folder, such as random.py, must not stand in for a module.
        # In a process group of its own, a child hears of Ctrl+C only from us.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", *self._command],
            env=self._environment,
            stdin=subprocess.PIPE,
            process_group=0,
        )

    def release(self) -> None:
        """See `lifeline.wait_for_release`."""
        assert self.process.stdin
        with suppress(BrokenPipeError):  # it has died, and will be revived
            os.write(self.process.stdin.fileno(), b"+")

    def revive(self) -> None:
        status = self.process.poll()
        if status is None:
            return
        crashed_quickly = status > 0 and time.monotonic() - self._began < _QUICK_SECONDS
        self._quick_deaths = self._quick_deaths + 1 if crashed_quickly else 0
        if self._quick_deaths == _MOST_QUICK_DEATHS:
            raise StateError(
                f"{self._command[0]} keeps stopping as it starts. The cause is printed above."
            )
        self._start()
        self.release()


class Supervisor:
    def __init__(self, settings: "Settings") -> None:
        self._children: list[Child] = []
        self._kept_alive: list[Child] = []
        self._id = secrets.token_hex(8)
        self._store: Store | None = None
        self._environment = os.environ | _TUNING | {lifeline.VARIABLE: "1"}
        for key in ("data_dir", "host", "port", "token"):
            self._environment[f"GENEWIRE_{key.upper()}"] = str(getattr(settings, key) or "")

    def start(self, *command: str, keep_alive: bool = True) -> Child:
        child = Child(list(command), self._environment)
        self._children.append(child)
        if keep_alive:
            self._kept_alive.append(child)
        return child

    def wait(self, seconds: float = 0.1) -> None:
        time.sleep(seconds)
        for child in self._kept_alive:
            child.revive()

    def start_workers(self, store: "Store") -> None:
        """A worker keeps its id when it is restarted, and so knows which chunks it had."""
        self._store = store
        if store.settings.workers:
            self._compile_kernels()
        for rank in range(store.settings.workers):
            self.start("genewire_worker", f"{self._id}-{rank}", str(rank))

    def _compile_kernels(self) -> None:
        """Compile the default searches side by side, in processes that then free their memory."""
        import fcntl

        from genewire.kernel_cache import kernel_cache
        from genewire.warmup import SCORES, is_warm

        if is_warm():
            return
        print(
            "Compiling the search core. This happens once, and takes about half a minute.",
            flush=True,
        )
        cache = kernel_cache().parent
        cache.mkdir(parents=True, exist_ok=True)
        # Containers that start together share the cache, so all but one only wait for it.
        with (cache / "compiling").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            compilers = [self.start("genewire.warmup", name, keep_alive=False) for name in SCORES]
            while any(child.process.poll() is None for child in compilers):
                self.wait()
        self.start("genewire.warmup", keep_alive=False)

    def stop(self) -> None:
        # Nothing is lost by a kill: files appear whole, and the tables say what is left to do.
        for child in self._children:
            child.process.kill()
        for child in self._children:
            child.process.wait()
        if self._store:
            from genewire.store.database import UNAVAILABLE

            with suppress(*UNAVAILABLE):
                self._store.workers.dismiss(self._id)


@contextmanager
def supervising(settings: "Settings") -> Iterator[Supervisor]:
    """Ends quietly on Ctrl+C or SIGTERM, with every child stopped."""
    supervisor = Supervisor(settings)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        yield supervisor
    except KeyboardInterrupt:
        pass
    finally:
        supervisor.stop()
