"""Compiling the kernels ahead of the first run, by running each on a small simulation.

`python -m genewire.warmup SCORE` compiles the default search for that score. With no argument it
compiles everything, at low priority. `--all-of bic`, `bdeu` or `others` is one part of that.
"""

import os
import sys
from pathlib import Path
from typing import get_args

from genewire.kernel_cache import kernel_cache
from genewire.lifeline import end_with_parent

SCORES = ("bic", "bdeu")


def warm_up(score: str, *, everything: bool = False) -> None:
    from genewire.analysis import infer
    from genewire.methods.bayes.options import Search
    from genewire.simulate import simulate

    data = simulate(genes=6, samples=30).data
    for search in get_args(Search) if everything else ["order"]:
        network = infer(
            data, score=score, search=search, best=1 + everything, resamples=0, restarts=0
        )
    if score == "bic":
        infer(data, "consensus", resamples=0)
    if everything:
        network.table("order")


def warm_up_lagged(score: str) -> None:
    from genewire.analysis import infer
    from genewire.simulate import simulate

    infer(simulate("series", genes=6, series=1).data, "dynamic", score=score, hidden=1, resamples=0)


def warm_up_others() -> None:
    from genewire.analysis import infer
    from genewire.methods.sem import SEM_METHODS
    from genewire.simulate import simulate

    infer(simulate(genes=6, samples=30).data, "mutual-information", resamples=0)
    data = simulate("sem", genes=6, samples=40, conditions=2).data
    for method in sorted(SEM_METHODS, key=lambda method: method.name != "stepwise-sem"):
        infer(data, method.name, resamples=0)


def is_warm() -> bool:
    return _mark().exists()


def _mark() -> Path:
    return kernel_cache() / "warm"


def warm_up_part(part: str) -> None:
    if part == "others":
        warm_up_others()
    else:
        warm_up(part, everything=True)
        warm_up_lagged(part)


if __name__ == "__main__":
    end_with_parent()
    match sys.argv[1:]:
        case ["--all-of", part]:
            warm_up_part(part)
        case [score]:
            warm_up(score)
            if score == "bic":
                warm_up_lagged("bic")
        case _:
            if hasattr(os, "nice"):
                os.nice(19)
            for part in ("others", *SCORES):
                warm_up_part(part)
            _mark().parent.mkdir(parents=True, exist_ok=True)
            _mark().touch()
