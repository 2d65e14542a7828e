"""From a file to the result, on defaults."""

import genewire
from benchmarks.speed.bench import files_in, read, seconds_of
from benchmarks.speed.browsing import DATA_SHOWN, DRAWN
from genewire.simulate import simulate
from tests.support.server import button
from tests.support.shared import YEAST


def _in_browser(bench, dataset: str) -> dict:
    with bench.tab() as tab:
        tab.open(f"datasets/{dataset}", DATA_SHOWN)
        first = tab.do(button(tab.page, "Run").click, ".canvas[data-lines]")
        return {"Browser, first picture": first, "Browser": tab.wait(DRAWN)}


def journeys(bench):
    simulate(genes=8000, samples=80).save(large := bench.folder / "journey")
    studies = {
        "20 genes": bench.simulated("steady", "small"),
        "The yeast example: 800 genes, 77 samples": {"file": YEAST / "expression.tsv"},
        "The same with its times": files_in(YEAST),
        "8,000 genes, of which 2,000 are kept": files_in(large),
        "The example of 40 genes in two conditions": files_in(YEAST.with_name("two-conditions")),
    }
    for name, files in studies.items():
        genewire.infer(read(files), resamples=2, shuffles=0)  # loads the kernels
        yield {
            "Data": name,
            "Library": seconds_of(lambda files=files: genewire.infer(read(files))),
            "Command line": bench.infer(files),
            "HTTP": seconds_of(
                lambda files=files: bench.server.edges(bench.run(bench.upload(files)))
            ),
            **_in_browser(bench, bench.upload(files)),
        }
