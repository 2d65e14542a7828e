"""Rostami and Mohanram's comparison of quantizations on the four SOS experiments."""

import pandas as pd

import genewire
from benchmarks.common import shared, show

# As the source does: the consensus of the five best networks of one long search, on two levels.
CONSENSUS = {"resamples": 0, "best": 5, "restarts": 100, "sparsity": 0, "levels": 2, "log": False}


def counts(edges: pd.DataFrame, truth: pd.DataFrame) -> dict:
    known = set(zip(truth["source"], truth["target"], strict=True))
    rows = list(zip(edges["source"], edges["target"], edges["direction"], strict=True))
    links = {frozenset(row[:2]) for row in rows}
    true = links & set(map(frozenset, known))
    right = {frozenset(row[:2]) for row in rows if row[:2] in known and row[2] > 0.5}
    return {"true": len(true), "false": len(links - true), "rightly directed": len(right)}


def main() -> None:
    folder, rows = shared("data/sos"), []
    sheet, truth = (pd.read_csv(folder / f"{name}.tsv", sep="\t") for name in ("samples", "truth"))
    for quantize in ("quantile", "bootstrap"):
        for experiment, own in sheet.groupby("series"):
            network = genewire.infer(
                folder / "expression.tsv", "bayes", samples=own, quantize=quantize, **CONSENSUS
            )
            rows.append(
                {"run": quantize, "experiment": experiment, **counts(network.shown(), truth)}
            )
    show(rows)
    show(pd.DataFrame(rows).groupby("run", as_index=False, sort=False).mean(numeric_only=True))


if __name__ == "__main__":
    main()
