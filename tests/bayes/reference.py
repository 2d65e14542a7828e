"""Plain, slow versions of what the kernels compute."""

import itertools

import networkx as nx
import numpy as np
from scipy.special import gammaln, multigammaln

from genewire.analysis import plan_analysis
from genewire.data.reading import read
from genewire.methods.bayes.fitter import BayesFitter
from genewire.methods.bayes.options import BayesOptions


def fitter_for(data, **options):
    analysis = plan_analysis(read(data), "bayes", {"resamples": 0, **options})
    return analysis.data, BayesFitter(analysis.data, BayesOptions.parse(analysis.record.options))


def bic(values, child, parents):
    n = values.shape[1]
    design = np.column_stack([np.ones(n), *values[list(parents)]])
    residuals = values[child] - design @ np.linalg.lstsq(design, values[child])[0]
    return -n / 2 * (np.log(2 * np.pi * residuals @ residuals / n) + 1) - (
        len(parents) + 2
    ) / 2 * np.log(n)


def bge(values, child, parents):
    """The ratio of two marginal likelihoods, with a prior weight of 1 and genes + 2 degrees."""
    n = values.shape[1]

    def marginal(genes):
        size = len(genes)
        if not size:
            return 0
        centred = values[genes] - values[genes].mean(axis=1, keepdims=True)
        posterior = 0.5 * np.eye(size) + centred @ centred.T
        return (
            -size / 2 * (np.log(n + 1) + n * np.log(np.pi))
            + multigammaln((n + 2 + size) / 2, size)
            - multigammaln((2 + size) / 2, size)
            + (2 + size) / 2 * size * np.log(0.5)
            - (n + 2 + size) / 2 * np.linalg.slogdet(posterior)[1]
        )

    return marginal([*parents, child]) - marginal(list(parents))


def bdeu(levels, states, child, parents):
    counts = np.zeros(states[[*parents, child]])
    np.add.at(counts, tuple(levels[[*parents, child]]), 1)
    counts = counts.reshape(-1, states[child])
    cell, row = 1 / counts.size, 1 / len(counts)
    return (gammaln(counts + cell) - gammaln(cell)).sum() + (
        gammaln(row) - gammaln(counts.sum(axis=1) + row)
    ).sum()


def local_score(fitter, weights, child, parents):
    """Repeats each sample by its weight, and leaves out those in which the child was acted on."""
    drawn = np.repeat(
        np.arange(weights.size), weights * fitter.clamps.free[fitter.clamps.row[child]]
    )
    if fitter.quantized:
        (levels,), states = fitter.quantized
        return bdeu(levels.T[:, drawn], states, child, parents)
    return {"bic": bic, "bge": bge}[fitter.options.score](fitter.values[:, drawn], child, parents)


def compelled(edges, known):
    """The edges that point one way in every network with these links, v-structures and `known`."""

    def colliders(arcs):
        return {
            (frozenset((a, b)), child)
            for (a, child), (b, other) in itertools.combinations(arcs, 2)
            if child == other and (a, b) not in arcs and (b, a) not in arcs
        }

    fixed = set(edges)
    for flips in itertools.product((1, -1), repeat=len(edges)):
        arcs = [edge[::flip] for edge, flip in zip(edges, flips, strict=True)]
        agrees = set(known) <= set(arcs) and colliders(arcs) == colliders(edges)
        if agrees and nx.is_directed_acyclic_graph(nx.DiGraph(arcs)):
            fixed &= set(arcs)
    return fixed
