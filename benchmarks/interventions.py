"""Sachs et al.'s signalling data, with and without the sample sheet's interventions."""

import genewire
from benchmarks.common import shared, show, timed


def main() -> None:
    folder, rows = shared("data/sachs"), []
    for score in ("bic", "bdeu"):
        for used in (False, True):
            data = genewire.read(
                folder / "expression.tsv", samples=folder / "samples.tsv" if used else None
            )
            seconds, network = timed(
                lambda data=data, score=score: genewire.infer(data, score=score)
            )
            for truth in ("truth.tsv", "truth_17.tsv"):
                accuracy = network.score(folder / truth)
                counts = accuracy.model_dump(
                    include={"shown", "true", "rightly_directed", "wrongly_directed"}
                )
                rows.append(
                    {
                        "score": score,
                        "interventions": used,
                        "truth": truth,
                        **counts,
                        "AUPR": accuracy.edges.aupr,
                        "seconds": seconds,
                    }
                )
    show(rows)


if __name__ == "__main__":
    main()
