"""Each format of matrix and of companion."""

import genewire
from benchmarks.common import timed
from benchmarks.speed.bench import seconds_of
from benchmarks.speed.formats import COMPANIONS, MATRICES, SHAPES, Study, write
from benchmarks.speed.tables import by_size


def _matrix(bench, tab, study: Study, content: bytes) -> dict:
    path = write(bench.folder / "matrix", content)
    seconds, data = timed(lambda: genewire.read(path))
    assert data.values.shape == study.values.shape, data.summary()
    times = {
        "Library": seconds,
        "Command line": bench.command("inspect", path),
        "HTTP": seconds_of(bench.upload, {"file": path}),
        "Browser": tab.upload(path),
    }
    for stored in bench.ask("GET", "datasets").json()[:2]:
        bench.ask("DELETE", f"datasets/{stored['id']}")
    return times


def matrices(bench):
    studies = [Study(*shape) for shape in SHAPES.values()]
    with bench.tab() as tab:
        for name, content in MATRICES.items():
            times = [_matrix(bench, tab, study, content(study)) for study in studies]
            yield {"Format": name, **by_size(*times)}


def _companions(bench, study: Study):
    matrix = write(bench.folder / "matrix", study.tsv)
    data, dataset = genewire.read(matrix), bench.upload({"file": matrix})
    for kind, content in COMPANIONS.values():
        path = write(bench.folder / "companion", content(study))
        address = f"datasets/{dataset}/companions"
        yield {
            "Library": seconds_of(genewire.read, data, **{kind: path}),
            "HTTP": seconds_of(bench.ask, "POST", address, files={kind: path.read_bytes()}),
        }
        bench.ask("DELETE", f"{address}/{kind}")


def companions(bench):
    small, large = (list(_companions(bench, Study(*shape))) for shape in SHAPES.values())
    for name, *times in zip(COMPANIONS, small, large, strict=True):
        yield {"Companion": name, **by_size(*times)}
