"""The processes that do a worker's fitting.

Compiled code cannot be interrupted, but a process can be paused or killed at any moment. A new
runner is ready at once, since it is forked from a template that has loaded the kernels. The
template itself is forked before the worker starts a thread or opens a connection, and loads them
while the server is already answering.
"""

import json
import os
import signal
import socket
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from genewire.lifeline import end_with_parent

# Below the API, so that pages stay quick while every core is fitting.
_NICENESS = 5
Serve = Callable[[Connection], None]


class Runner:
    def __init__(self, line: Connection) -> None:
        self._line, self._pid = line, int(line.recv_bytes())
        self.job: str | None = None
        self.job_seconds = 0.0
        """How long the job that it has set up had left: a measure of what that set-up cost."""

    def order(self, **order: Any) -> None:
        self._line.send_bytes(json.dumps(order).encode())

    def report(self, seconds: float) -> dict[str, Any] | None:
        """None if there is none yet. Raises EOFError or ConnectionError if the runner died."""
        return json.loads(self._line.recv_bytes()) if self._line.poll(seconds) else None

    def has_died(self) -> bool:
        """Of one without an order, which has nothing else to say."""
        return self._line.poll(0)

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._pid, number)

    def close(self) -> None:
        self._line.close()


class Template:
    def __init__(self, load: Callable[[], Serve]) -> None:
        self._ready = False
        self._line, theirs = socket.socketpair()
        self._pid = os.fork()
        if not self._pid:
            self._line.close()
            _never_return(lambda: _fork_on_request(theirs, load))
        theirs.close()

    def wait_until_ready(self) -> None:
        if not self._ready and not self._line.recv(1):
            self._give_up()
        self._ready = True

    def new_runner(self) -> Runner:
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                socket.send_fds(self._line, [b"+"], [theirs.fileno()])
            return Runner(Connection(ours.detach()))
        except (EOFError, ConnectionError):
            self._give_up()

    def _give_up(self) -> NoReturn:
        """The template is gone, and only a new worker can make another."""
        with suppress(ProcessLookupError):
            os.killpg(self._pid, signal.SIGKILL)
        os._exit(1)


def _fork_on_request(line: socket.socket, load: Callable[[], Serve]) -> None:
    os.setpgid(0, 0)
    os.nice(_NICENESS)
    serve = load()
    line.sendall(b"+")
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    def run(descriptor: int) -> None:
        line.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        end_with_parent()
        own = Connection(descriptor)
        own.send_bytes(str(os.getpid()).encode())
        serve(own)

    try:
        while descriptors := socket.recv_fds(line, 1, 1)[1]:
            if not os.fork():
                _never_return(lambda: run(descriptors[0]))
            os.close(descriptors[0])
    finally:
        os.killpg(0, signal.SIGKILL)  # the worker is gone, so its runners go, paused or not


def _never_return(work: Callable[[], None]) -> None:
    try:
        work()
    except (EOFError, ConnectionError):
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)
