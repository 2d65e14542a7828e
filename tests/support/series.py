"""Time courses with a known make-up."""

import numpy as np
import pandas as pd

import genewire


def course(values, times=None, **columns):
    """A data set from (genes, series, points)."""
    n_genes, n_series, n_points = values.shape
    names = [f"s{series}_{point}" for series in range(n_series) for point in range(n_points)]
    sheet = {
        "sample": names,
        "series": np.repeat([f"run{series:02d}" for series in range(n_series)], n_points),
        "time": np.tile(np.arange(n_points) if times is None else times, n_series),
    }
    genes = [f"g{gene:02d}" for gene in range(n_genes)]
    table = pd.DataFrame(values.reshape(n_genes, -1), genes, names)
    return genewire.read(table, samples=pd.DataFrame(sheet | columns), orientation="genes-in-rows")


def autoregression(effects, series=4, points=50, seed=0, drive=0.0):
    """x(t) = effects @ x(t - 1) + drive + noise, as (genes, series, points)."""
    noise = np.random.default_rng(seed).normal(0, 0.5, (len(effects), series, points)) + drive
    for point in range(1, points):
        noise[:, :, point] += effects @ noise[:, :, point - 1]
    return noise


def with_edges(n_genes, edges, own=0.4):
    effects = own * np.eye(n_genes)
    for source, target, weight in edges:
        effects[target, source] = weight
    return effects


def hidden_driver(persistence, seed=0, genes=20, targets=8):
    """Genes with no links, of which the first `targets` follow one unmeasured series."""
    driver = autoregression(np.array([[persistence]]), 3, 160, seed + 1000)[:, :, 100:]
    loadings = (np.arange(genes) < targets)[:, None, None]
    return autoregression(0.4 * np.eye(genes), 3, 60, seed, loadings * driver / driver.std())


def smooth_noise(kind, genes, series, points, seed=0):
    """Unrelated genes that are smooth in time."""
    rng, shape = np.random.default_rng(seed), (genes, series, points)
    time = np.arange(points)
    if kind == "walk":
        return rng.normal(size=shape).cumsum(axis=2)
    if kind == "slow decay":
        return autoregression(0.9 * np.eye(genes), series, points, seed)
    if kind == "waves":
        periods, phases = rng.uniform(0.3, 2, (3, *shape[:2], 1)), rng.random((3, *shape[:2], 1))
        waves = np.sin(2 * np.pi * (time / (points * periods) + phases)).sum(axis=0)
        return waves + rng.normal(0, 0.1, shape)
    blur = np.exp(-0.5 * ((np.arange(-20, points + 20)[:, None] - time) / 3) ** 2)
    curves = rng.normal(size=(genes, series, points + 40)) @ blur
    return curves / curves.std() + rng.normal(0, {"curves": 0.1, "clean curves": 0}[kind], shape)


def arrows(edges):
    return {(int(a[1:]), int(b[1:])) for a, b in zip(edges["source"], edges["target"], strict=True)}
