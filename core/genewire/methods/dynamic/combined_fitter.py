"""Learning same-time links and lagged links from one resample."""

import numpy as np

from genewire.arrays import Ints
from genewire.data.prepared import Prepared
from genewire.methods.bayes.fitter import BayesFitter
from genewire.methods.dynamic.fitter import LAGGED_EDGE, LinearFitter
from genewire.methods.dynamic.surprises import Surprises
from genewire.resample.edges import Edges, widened


class CombinedFitter:
    def __init__(self, data: Prepared, static: BayesFitter, lagged: LinearFitter) -> None:
        self.static, self.lagged, self.surprises = static, lagged, Surprises(data, lagged)

    def fit(self, weights: Ints, rng: np.random.Generator) -> Edges:
        found, blocks = self.static.fit(weights, rng), self.surprises.in_blocks(weights, rng)
        ends = found["source"].astype(int), found["target"].astype(int)
        kept = self.surprises.unexplained(*ends, blocks) | self.static.knowledge.requires(*ends)
        return np.concatenate([widened(found[kept], LAGGED_EDGE), self.lagged.fit(blocks, rng)])
