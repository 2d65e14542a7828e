"""Time and memory of whole analyses of the largest data, each in a process of its own."""

import genewire
from benchmarks.common import peak_megabytes, shared, timed
from benchmarks.sem_common import SETTINGS
from benchmarks.speed.bench import apart, files_in, read
from genewire.simulate import simulate


def _analysis(source: str | dict, method: str, options: dict) -> dict:
    """`source` is a folder of the shared data, or the settings of a simulation."""
    made = simulate(**source) if isinstance(source, dict) else None
    data = made.data if made else read(files_in(shared(f"data/{source}")))
    seconds, network = timed(lambda: genewire.infer(data, method, **options))
    genes, samples = network.data.values.shape
    row = {"Genes": genes, "Samples": samples, "Seconds": seconds, "Peak MB": peak_megabytes()}
    row["Links shown"] = len(network.shown())
    if made:
        accuracy = network.score(made.truth)
        row |= {"Precision": f"{accuracy.precision:.3f}", "Recall": f"{accuracy.recall:.2f}"}
    return row


def genome(bench):
    """About 8 minutes."""
    options = {"max_genes": 0}
    yield {"Data": "Spellman", **apart(_analysis, "spellman_full", "bayes", options)}
    for genes in (2000, 20_000):
        for samples in (50, 500):
            size = {"genes": genes, "samples": samples}
            yield {"Data": "Simulated", **apart(_analysis, size, "bayes", options)}


def structural_equations(bench):
    """About 4 minutes."""
    cyclic = SETTINGS["H"] | {"model": "sem", "genes": 300, "samples": 500}
    sources = {
        "Yeast cross, two conditions": "smith_yeast_two_conditions",
        "GEUVADIS": "geuvadis1000",
        "Simulated": cyclic,
        "Simulated, two conditions": cyclic | {"conditions": 2},
    }
    for name, source in sources.items():
        yield {"Data": name, **apart(_analysis, source, "stepwise-sem", {})}
