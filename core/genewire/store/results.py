"""A run's files: its input, each chunk's edges while it runs, and the result when it is done."""

from pathlib import Path

import numpy as np

from genewire.analysis import Analysis
from genewire.archive import whole_file
from genewire.network.files import load, read_recorded, write_recorded, write_result
from genewire.network.network import Network
from genewire.resample.edges import Edges
from genewire.resample.plan import Chunk
from genewire.store.folders import WORK
from genewire.store.recent import Recent


class Results:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._analyses, self._networks = Recent[Analysis](2), Recent[Network](8)

    def analysis(self, job_id: str) -> Analysis:
        return self._analyses.get(job_id, lambda: self.read_analysis(job_id))

    def network(self, job_id: str) -> Network:
        return self._networks.get(job_id, lambda: load(self._folder / job_id / "result.npz"))

    def begin(self, job_id: str, analysis: Analysis) -> None:
        work = self._work(job_id)
        work.mkdir(parents=True)
        with whole_file(work / "input.npz") as file:
            write_recorded(file, analysis.data, analysis.record)

    def save_chunk(self, job_id: str, chunk: Chunk, edges: Edges) -> None:
        """A chunk that ran twice writes the same file twice."""
        with whole_file(self._work(job_id) / f"{chunk.start}-{chunk.stop}.npy") as file:
            np.save(file, edges, allow_pickle=False)

    def provisional(self, job_id: str) -> Network | None:
        analysis = self.analysis(job_id)
        saved = {
            chunk: path
            for chunk, path in self._saved(job_id)
            if chunk.stop <= analysis.record.plan.resamples
        }
        if not saved:
            return None
        resamples = sum(chunk.stop - chunk.start for chunk in saved)
        return analysis.provisional([np.load(path) for path in saved.values()], resamples)

    def join(self, job_id: str, analysis: Analysis) -> Network:
        saved = self._saved(job_id)
        if sum(chunk.stop - chunk.start for chunk, _ in saved) != analysis.record.plan.fits:
            raise FileNotFoundError("some resamples are missing from the data directory")
        network = analysis.network([np.load(path) for _, path in saved])
        with whole_file(self._folder / job_id / "result.npz") as file:
            write_result(network, file)
        return network

    def read_analysis(self, job_id: str) -> Analysis:
        data, record, _ = read_recorded(self._work(job_id) / "input.npz")
        return Analysis(data, record)

    def _work(self, job_id: str) -> Path:
        return self._folder / job_id / WORK

    def _saved(self, job_id: str) -> list[tuple[Chunk, Path]]:
        paths = self._work(job_id).glob("*.npy")
        return sorted((Chunk(*map(int, path.stem.split("-"))), path) for path in paths)
