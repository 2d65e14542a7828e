"""Each step of preparation, on top of those that always run."""

import numpy as np

from benchmarks.speed.bench import read, seconds_of
from benchmarks.speed.formats import COMPANIONS, SHAPES, Study, text, write
from benchmarks.speed.tables import by_size
from genewire.analysis import plan_analysis

_STEPS = {
    "Filters and the choice of genes": ({"file": "logs"}, {}),
    "Median ratios and logs": ({"file": "counts"}, {}),
    "Quantile normalisation": ({"file": "logs"}, {"normalise": "quantile"}),
    "Filling 5% from similar genes": ({"file": "gaps"}, {}),
    "Filling 5% with means": ({"file": "gaps"}, {"impute": "mean"}),
    "Merging probes": ({"file": "logs", "annotation": "symbols"}, {"merge": "mean"}),
    "Choosing samples": ({"file": "logs", "samples": "sheet"}, {"where": "tissue=1"}),
    "Regressing out": ({"file": "logs", "samples": "sheet"}, {"adjust": "plate"}),
    "Finding cis-eQTLs": (
        {"file": "logs", "annotation": "places", "genotypes": "dosages", "markers": "markers"},
        {"max_genes": 100},
    ),
}


def _contents(study: Study) -> dict[str, bytes]:
    gaps = np.where(study.rng.random(study.values.shape) < 0.05, np.nan, study.values)
    _, chromosome, position = study.markers.values()
    return {
        "logs": study.tsv,
        "counts": study.table(study.counts),
        "gaps": study.table(gaps),
        "symbols": study.annotation(),
        "sheet": study.sheet(),
        "places": text({"gene": study.genes, "chromosome": chromosome, "start": position}),
        "dosages": COMPANIONS["Genotypes"][1](study),
        "markers": text(study.markers),
    }


def _timed_steps(bench, study: Study):
    paths = {
        name: write(bench.folder / name, content) for name, content in _contents(study).items()
    }
    for names, options in _STEPS.values():
        files = {kind: paths[name] for kind, name in names.items()}
        method = "stepwise-sem" if "genotypes" in files else "correlation"
        data, dataset = read(files), bench.upload(files)
        # An upload is prepared on defaults, so a setting has to differ for it to happen again.
        wish = {"method": method, "options": {"max_missing": 0.4, **options}}
        yield {
            "Library": seconds_of(plan_analysis, data, method, options),
            "Command line": bench.infer(files, method, resamples=0, **options),
            "HTTP": seconds_of(_preview, bench, dataset, wish),
        }
        bench.ask("DELETE", f"datasets/{dataset}")


def _preview(bench, dataset: str, wish: dict) -> None:
    answer = bench.ask("POST", f"datasets/{dataset}/preview", json=wish).json()
    assert answer["planned"], answer["problem"]


def steps(bench):
    small, large = (list(_timed_steps(bench, Study(*shape))) for shape in SHAPES.values())
    for name, *times in zip(_STEPS, small, large, strict=True):
        yield {"Step": name, **by_size(*times)}
