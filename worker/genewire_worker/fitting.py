"""What a runner does: one order at a time, on files alone. The tables are the worker's business."""

import json
import logging
import threading
import time
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from genewire.analysis import Analysis
from genewire.errors import GenewireError
from genewire.resample.plan import Chunk
from genewire.store.disk import Disk, explain_os_error
from genewire.store.results import Results

log = logging.getLogger(__name__)
_IDLE_SECONDS = 60


class Fitting:
    def __init__(self, data_dir: Path) -> None:
        self._results, self._disk = Results(data_dir / "jobs"), Disk(data_dir)
        self._set_up: dict[str, Analysis] = {}

    def serve(self, line: Connection) -> None:
        while True:
            if not line.poll(_IDLE_SECONDS):
                self._set_up.clear()
            order = json.loads(line.recv_bytes())
            try:
                report = self._run(order["job"], Chunk(*order["chunk"]))
            except Exception as error:
                if not isinstance(error, GenewireError | OSError | MemoryError):
                    log.exception("fault in a run", extra={"job": order["job"]})
                report = {"failure": _explain(error)}
            line.send_bytes(json.dumps(report).encode())

    def _run(self, job_id: str, chunk: Chunk) -> dict[str, Any]:
        began = time.monotonic()
        self._disk.check_room()
        if job_id not in self._set_up:
            self._set_up.clear()
            self._set_up[job_id] = self._results.read_analysis(job_id)
        analysis = self._set_up[job_id]
        if chunk.start == chunk.stop:
            return {"verdict": self._results.join(job_id, analysis).verdict()}
        edges = analysis.resampler.run(chunk, threading.Event())
        self._disk.check_room(edges.nbytes)  # the reserve may have made way meanwhile
        self._results.save_chunk(job_id, chunk, edges)
        return {"real_fits": analysis.record.plan.real_fits, "seconds": time.monotonic() - began}


def _explain(error: Exception) -> str:
    if isinstance(error, GenewireError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The worker ran out of memory. Run it again with fewer genes."
    if isinstance(error, OSError):
        return explain_os_error(error)
    return (
        f"The run failed on a fault in genewire ({type(error).__name__}). The server's "
        "log has the details."
    )
