"""`bayes` on data from its own models: the links shown, and those of shuffled copies."""

from dataclasses import replace

import numpy as np

import genewire
from benchmarks.common import show
from genewire.simulate import simulate

SEEDS = range(2000, 2005)


def measure(score: str, genes: int, samples: int, missing: float = 0, **options) -> dict:
    shown = true = known = noise = 0
    for seed in SEEDS:
        made = simulate(
            model="discrete" if score == "bdeu" else "gaussian",
            genes=genes,
            samples=samples,
            seed=seed,
        )
        rng = np.random.default_rng(seed)
        lost = rng.random((genes, samples)) < rng.uniform(0, 2 * missing, (genes, 1))
        data = replace(made.data, values=np.where(lost, np.nan, made.data.values))
        accuracy = genewire.infer(data, "bayes", score=score, **options).score(made.truth)
        shown, true, known = shown + accuracy.shown, true + accuracy.true, known + accuracy.known
        shuffled = replace(data, values=rng.permuted(data.values, axis=1))
        noise += len(genewire.infer(shuffled, "bayes", score=score, **options).shown())
    setting = {"score": score, "genes": genes, "samples": samples, **options}
    return {
        **setting,
        "shown": shown,
        "precision": true / max(shown, 1),
        "recall": true / known,
        "shuffled": noise,
    }


def main() -> None:
    sizes = [(20, 50), (20, 500), (100, 50), (100, 150), (100, 500)]
    show([measure(score, *size) for score in ("bic", "bge", "bdeu") for size in sizes])
    print("With a fifth of the values missing:")
    show([measure("bic", 100, 150, 0.2, impute=impute) for impute in ("similar", "mean")])


if __name__ == "__main__":
    main()
