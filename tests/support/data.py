"""Small matrices with a known make-up."""

import numpy as np
import pandas as pd


def frame(values, genes=None):
    values = np.asarray(values, dtype=float)
    genes = genes or [f"gene{row:03d}" for row in range(len(values))]
    return pd.DataFrame(
        values, list(genes), [f"sample{column}" for column in range(values.shape[1])]
    )


def noise(genes, samples, seed=0):
    return np.random.default_rng(seed).normal(size=(genes, samples))


def chain(samples=300, seed=0):
    """A -> B -> C, with B -> C negative, and an unrelated D."""
    a, b, c, d = noise(4, samples, seed)
    b = a + 0.7 * b
    return frame([a, b, -b + 0.7 * c, d], "ABCD")


def links(edges):
    return {frozenset(pair) for pair in zip(edges["source"], edges["target"], strict=True)}


def pairs(*written):
    return {frozenset(pair) for pair in written}
