"""Time and memory of whole analyses of the largest data, each in a process of its own."""

import genewire
from benchmarks.common import peak_megabytes, shared, timed
from benchmarks.sem_common import SETTINGS, scores
from benchmarks.speed.bench import apart, files_in, read
from genewire.methods import METHODS
from genewire.methods.sem import SEM_METHODS
from genewire.simulate import simulate


def _accuracy(network, made) -> dict:
    """Of the default view. Direction counts where there are genotypes."""
    if made.data.companions.genotypes is None:
        accuracy = network.score(made.truth)
        precision, recall = accuracy.precision, accuracy.recall
    else:
        found = scores(network, made.truth)
        precision, recall = 1 - found["FDR"], found["PD"]
    return {"Precision": f"{precision:.3f}", "Recall": f"{recall:.3f}"}


def _analysis(source: str | dict, method: str, options: dict) -> dict:
    """`source` is a folder of the shared data, or the settings of a simulation."""
    made = simulate(**source) if isinstance(source, dict) else None
    data = made.data if made else read(files_in(shared(f"data/{source}")))
    seconds, network = timed(lambda: genewire.infer(data, method, **options))
    genes, samples = network.data.values.shape
    row = {"Genes": genes, "Samples": samples, "Seconds": seconds, "Peak MB": peak_megabytes()}
    return row | (_accuracy(network, made) if made else {"Links shown": len(network.shown())})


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


def _one_fit(name: str, conditions: int) -> dict:
    made = simulate("sem", genes=1000, samples=300, conditions=conditions)
    short = {"sweeps": 90} if "sweeps" in METHODS[name].options.model_fields else {}
    seconds, network = timed(lambda: genewire.infer(made.data, name, resamples=0, jobs=1, **short))
    row = {"Method": f"`{name}`", "Conditions": conditions, "Seconds": seconds}
    return row | {"Peak MB": peak_megabytes(), **_accuracy(network, made)}


def thousand_genes(bench):
    return (apart(_one_fit, method.name, max(method.conditions)) for method in SEM_METHODS)
