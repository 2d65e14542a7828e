"""What hubs say about direction."""

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.methods.consensus.pairs import Pairs
from genewire.methods.consensus.posterior import Posterior
from genewire.methods.pairwise.correlation import unit_rows

# Log odds for each e-fold difference in targets, and the most that a stand-in gets.
_LEAN, _STAND_IN_LEAN = 1.5, 0.8
_LIKELY, _FEWEST_TARGETS, _STANDARD_ERRORS = 0.3, 2, 5.0


def hub_lean(values: Floats, pairs: Pairs, regression: Posterior, support: Floats) -> Floats:
    """The log odds of first -> second, from the regression's `support` on the whole data."""
    # One other neighbour may be the gene's own regulator, and says nothing of direction.
    others = np.maximum(regression.degrees[pairs.sources] - support - 1, 0) + regression.dispersion
    lean, likely = _LEAN * np.log(others[0] / others[1]), support > _LIKELY
    doubtful = stand_ins(values, pairs.sources[likely], pairs.targets[likely])
    capped = np.clip(lean, -_STAND_IN_LEAN, _STAND_IN_LEAN)
    return np.where(doubtful[np.where(lean > 0, pairs.first, pairs.second)], capped, lean)


def stand_ins(values: Floats, sources: Ints, targets: Ints) -> Bools:
    """The genes whose targets still move together once the gene is taken out of them. Such a hub
    may be merely the best marker of something unmeasured, like a cell type."""
    rows = unit_rows(values, np.ones(values.shape[1], np.int64))
    doubtful, order = np.zeros(len(rows), np.bool_), np.argsort(sources, kind="stable")
    hubs, starts = np.unique(sources[order], return_index=True)
    for hub, own in zip(hubs, np.split(targets[order], starts[1:]), strict=False):
        if own.size >= _FEWEST_TARGETS:
            slopes = rows[own] @ rows[hub]
            left = rows[own] - np.outer(slopes, rows[hub])
            left /= np.maximum(np.linalg.norm(left, axis=1, keepdims=True), 1e-12)
            summed, n_pairs = np.sign(slopes) @ left, own.size * (own.size - 1) / 2
            together = (summed @ summed - own.size) / 2
            doubtful[hub] = together > _STANDARD_ERRORS * np.sqrt(n_pairs / values.shape[1])
    return doubtful
