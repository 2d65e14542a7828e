"""Sparse Bayesian regression: the probability that each candidate regulates each gene."""

import numpy as np

from genewire.arrays import Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.bayes.scores import Score
from genewire.methods.bayes.space import Space, required_families
from genewire.methods.consensus.sampler import sample_parents

_REGULATORS_PER_GENE = 2
_FEWEST_RIVALS = 20
# No linear model fits exactly, so its likelihood is tempered.
TEMPER = 0.7
_WHOLE_VISITS, _RESAMPLE_SWEEPS = 1_000_000, 2


def usual_odds(n_regulators: int) -> float:
    return _REGULATORS_PER_GENE / max(n_regulators, _FEWEST_RIVALS)


class Posterior:
    """Hubs are learned once, from the whole data, where each resample's chain also starts."""

    def __init__(
        self, score: Score, space: Space, odds: Floats, evidence: Floats | float, hub_of: Ints
    ) -> None:
        n_genes, self.families = len(odds), required_families(space)
        sweeps = int(np.clip(_WHOLE_VISITS / (space.allowed.sum() + 1), 24, 100))
        rng = np.random.default_rng(0)
        self.whole, dispersion = sample_parents(
            score, _costless(space), self.families, odds * evidence, TEMPER, sweeps, hub_of, rng
        )
        hubs = np.broadcast_to(hub_of[space.candidates], odds.shape)
        degrees = np.bincount(hubs[hubs >= 0], self.whole[hubs >= 0], n_genes)
        self.no_hubs = np.full(hub_of.size, -1)
        self.degrees, self.dispersion = degrees, dispersion
        others = (degrees[hubs] - self.whole + dispersion) / (degrees.mean() + dispersion)
        self.odds = np.where(hubs >= 0, odds * others, odds)

    def resampled(
        self,
        score: Score,
        space: Space,
        temper: float,
        evidence: Floats | float,
        rng: np.random.Generator,
    ) -> Floats:
        families, odds = self.families.copy(), self.odds * evidence
        return sample_parents(
            score, _costless(space), families, odds, temper, _RESAMPLE_SWEEPS, self.no_hubs, rng
        )[0]


def hubs_among(genes: Ints, data: Prepared) -> Ints:
    """A list of regulators says what hubs would. Beyond that, a gene that merely moves with a
    large module would pass for its regulator."""
    return genes if data.regulators is None else np.full(genes.size, -1)


def _costless(space: Space) -> Space:
    """The prior is in the odds."""
    return space._replace(costs=np.zeros(space.costs.size))
