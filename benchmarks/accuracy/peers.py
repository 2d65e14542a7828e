"""The tools that a user might pick instead. Each gives a matrix of scores, sources in rows."""

import warnings

import numpy as np
import portia
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from benchmarks.accuracy.tasks import Task
from genewire.data.scale import is_skewed_and_large

TREES = 100


def _logged(task: Task) -> np.ndarray:
    values = task.data.values
    return np.log2(values + 1) if is_skewed_and_large(values) else values


def _steps(task: Task):
    """Each pair of neighbouring samples and its length, if all samples lie in time courses."""
    sheet = task.sheet
    if (sheet["time"] == "").any():
        return None
    times, series = sheet["time"].str.split().str[0].to_numpy(float), sheet["series"].to_numpy()
    before = np.flatnonzero(series[1:] == series[:-1])
    return before, before + 1, np.diff(times)[before]


def correlation(task: Task) -> np.ndarray:
    """Pearson's, in absolute value; at lag 1 for time courses."""
    values = _logged(task)
    if steps := _steps(task):
        both = np.corrcoef(values[:, steps[0]], values[:, steps[1]])
        return np.abs(both[: len(values), len(values) :])
    matrix = np.abs(np.corrcoef(values))
    return np.maximum(matrix, matrix.T)  # rounding must not break the tie of a pair


def forest(task: Task) -> np.ndarray:
    """GENIE3's recipe; for time courses dynGENIE3's, with a decay of one per time step."""
    inputs = outputs = _logged(task)
    if steps := _steps(task):
        before, after, lengths = steps
        inputs = outputs[:, before]
        outputs = (outputs[:, after] - inputs) / lengths + inputs / np.median(lengths)
    n_genes, n_samples = inputs.shape
    rng, scores = np.random.RandomState(0), np.zeros((n_genes, n_genes))
    # Bare trees are several times as quick as RandomForestRegressor on data this small.
    tree = DecisionTreeRegressor(max_features="sqrt", random_state=rng)
    for gene, response in enumerate(outputs):
        own = np.arange(n_genes) == gene
        used = task.regulators | own if steps else task.regulators & ~own
        table = np.asfortranarray(inputs[used].T, np.float32)
        with config_context(skip_parameter_validation=True):
            for _ in range(TREES):
                drawn = np.bincount(rng.randint(n_samples, size=n_samples), minlength=n_samples)
                tree.fit(table, response, drawn.astype(float), check_input=False)
                scores[used, gene] += tree.tree_.compute_feature_importances(normalize=False)
    np.fill_diagonal(scores, 0)
    return scores / scores.sum(axis=0)


def run_portia(task: Task) -> np.ndarray:
    """On its defaults, told of the regulators, and of knockouts and knockdowns."""
    dataset, genes = portia.GeneExpressionDataset(), task.data.genes
    for number, row in enumerate(task.sheet.itertuples()):
        kind = "knockdown" if row.condition == "knockdown" else "knockout"
        acted = {kind: [genes.index(row.perturbed)]} if row.perturbed else {}
        dataset.add(portia.Experiment(number, task.data.values[:, number].copy(), **acted))
    with warnings.catch_warnings(action="ignore"):
        return portia.run(dataset, tf_idx=np.flatnonzero(task.regulators), verbose=False)


PEERS = {"PORTIA": run_portia, "forest": forest, "Pearson": correlation}
