"""Time and memory of the whole default analysis as genes and samples grow. About 10 minutes.

Each size runs in a process of its own, with one thread for each core.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import genewire
from benchmarks.common import peak_megabytes, shared, show, timed
from genewire.simulate import simulate

SIZES = ["yeast", "2000x50", "2000x500", "20000x50", "20000x500"]


def measure(size: str) -> dict:
    if size == "yeast":
        data, truth = shared("data/spellman_full/expression.tsv.gz"), None
    else:
        genes, samples = map(int, size.split("x"))
        made = simulate(genes=genes, samples=samples)
        data, truth = made.data, made.truth
    seconds, network = timed(lambda: genewire.infer(data, max_genes=0))
    row = {
        "data": size,
        "genes": len(network.data.genes),
        "seconds": seconds,
        "MB": peak_megabytes(),
        "shown": len(network.shown()),
    }
    if truth is not None:
        row |= network.score(truth).model_dump(include={"precision", "recall"})
    return row | {
        f"{name} s": timed(lambda name=name: network.table(name))[0] for name in ("markov", "order")
    }


def main() -> None:
    for size in sys.argv[1:] or SIZES:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            show([pool.submit(measure, size).result()])


if __name__ == "__main__":
    main()
