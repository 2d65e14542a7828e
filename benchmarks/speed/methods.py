"""Every method of the registry, on the first kind of data that it accepts."""

import genewire
from benchmarks.speed.bench import SIZES, read, seconds_of
from benchmarks.speed.browsing import DRAWN
from benchmarks.speed.tables import by_size
from genewire.analysis import plan_analysis
from genewire.methods import METHODS
from genewire.methods.sem import SEM_METHODS

# One fit for each core. A whole analysis takes about as much longer as it has more fits.
_OPTIONS = {"resamples": 2, "shuffles": 0, "max_genes": 0}


def _kind_for(bench, method) -> str:
    if method in SEM_METHODS:
        return "conditions" if 2 in method.conditions else "genotypes"
    try:
        plan_analysis(read(bench.simulated("steady", "small")), method.name, {})
    except genewire.GenewireError:
        return "series"
    return "steady"


def _times(bench, tab, files: dict, method: str) -> dict:
    data, dataset = read(files), bench.upload(files)
    times = {
        "Library": seconds_of(genewire.infer, data, method, **_OPTIONS),
        "Command line": bench.infer(files, method, **_OPTIONS),
        "HTTP": seconds_of(lambda: bench.server.edges(bench.run(dataset, method, **_OPTIONS))),
    }
    if tab:
        times["Browser"] = tab.open(
            f"runs/{bench.server.submit(dataset, method, **_OPTIONS)}", DRAWN
        )
    return times


def methods(bench):
    with bench.tab() as tab:
        for name, method in METHODS.items():
            small, large = (bench.simulated(_kind_for(bench, method), size) for size in SIZES)
            genewire.infer(read(small), name, resamples=0)  # loads the kernels
            usual = plan_analysis(read(large), name, {"max_genes": 0})
            yield {
                "Method": f"`{name}`",
                "Genes": len(usual.data.genes),
                **by_size(_times(bench, tab, small, name), _times(bench, None, large, name)),
                "Fits on defaults": usual.record.plan.fits,
            }
