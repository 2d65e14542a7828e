"""What the parts share: a folder, a server and a browser, each made when first needed."""

import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cached_property
from multiprocessing import get_context
from pathlib import Path

import genewire
from benchmarks.common import timed
from benchmarks.speed.browsing import Tab
from genewire.simulate import simulate
from genewire.warmup import is_warm
from tests.support.server import Server, chromium

SIZES = ("small", "large")
# For each kind of data: the model, and its settings when small and at ten times the usual size.
_SIMULATIONS = {
    "steady": ("gaussian", {"samples": 80}, 8000),
    "series": ("series", {"series": 4, "points": 20}, 2000),
    "genotypes": ("sem", {"samples": 200}, 300),
    "conditions": ("sem", {"samples": 200, "conditions": 2}, 300),
}


class Bench(ExitStack):
    def __init__(self):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._jobs = {}
        if not is_warm():
            subprocess.run([sys.executable, "-m", "genewire.warmup"], check=True)

    @cached_property
    def server(self) -> Server:
        return self.enter_context(Server(self.folder / "server", log=subprocess.DEVNULL))

    @cached_property
    def browser(self):
        return self.enter_context(chromium())

    def tab(self) -> Tab:
        return Tab(self.browser, self.server)

    def command(self, *arguments, **flags) -> float:
        """Seconds from the start of the process to its end."""
        for flag, value in flags.items():
            arguments += (f"--{flag}={value}",)
        command = [sys.executable, "-m", "genewire", *map(str, arguments)]
        seconds, done = timed(lambda: subprocess.run(command, capture_output=True, text=True))
        assert not done.returncode, done.stderr
        return seconds

    def infer(self, files: dict, method="auto", **options) -> float:
        companions = {kind: path for kind, path in files.items() if kind != "file"}
        settings = [f"--set={key}={value}" for key, value in options.items()]
        out = self.folder / "edges.tsv"
        return self.command("infer", files["file"], *settings, method=method, out=out, **companions)

    def ask(self, verb: str, path: str, **content):
        answer = self.server.client.request(verb, f"/api/{path}", **content)
        assert answer.is_success, answer.text
        return answer

    def upload(self, files: dict) -> str:
        with ExitStack() as stack:
            opened = {kind: stack.enter_context(path.open("rb")) for kind, path in files.items()}
            return self.ask("POST", "datasets", files=opened).json()["id"]

    def run(self, dataset: str, method="auto", **options) -> str:
        """A job, followed to its end."""
        job = self.server.submit(dataset, method, **options)
        assert '"state":"done"' in self.ask("GET", f"jobs/{job}/events").text, self.server.job(job)
        return job

    def simulated(self, kind: str, size: str) -> dict[str, Path]:
        """The matrix as `file`, and its companions. truth.tsv lies beside them."""
        folder, (model, settings, most) = self.folder / f"{kind}-{size}", _SIMULATIONS[kind]
        if not folder.exists():
            simulate(model, genes=20 if size == "small" else most, **settings).save(folder)
        return files_in(folder)

    def result(self, kind: str, size: str, method: str, copy: int = 0) -> str:
        """A finished job to ask questions of. Each `copy` has another seed, and empty caches."""
        key = kind, size, method, copy
        if key not in self._jobs:
            dataset = self.upload(self.simulated(kind, size))
            options = {"resamples": 20, "shuffles": 1, "max_genes": 0, "seed": copy}
            self._jobs[key] = self.run(dataset, method, **options)
        return self._jobs[key]


def files_in(folder: Path) -> dict[str, Path]:
    files = {kind: folder / f"{kind}.tsv" for kind in ("samples", "genotypes", "eqtl")}
    present = {kind: path for kind, path in files.items() if path.exists()}
    return {"file": next(folder.glob("expression.tsv*")), **present}


def read(files: dict) -> genewire.Dataset:
    return genewire.read(files["file"], **{k: path for k, path in files.items() if k != "file"})


def seconds_of(work, *arguments, **keywords) -> float:
    return timed(lambda: work(*arguments, **keywords))[0]


def apart(work, *arguments):
    """In a process of its own, whose peak memory is that of the work."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()
