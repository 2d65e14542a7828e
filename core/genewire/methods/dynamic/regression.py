"""Sparse regressions of every gene on the variables of some equations.

The variables are numbered: the responses, each own term, each lag's regulators, the inputs, and
last the hidden factors. A term has one variable for each gene.
"""

from typing import NamedTuple

import numpy as np

from genewire.arrays import Bools, Floats, Ints
from genewire.data.prepared import Prepared
from genewire.methods.bayes.candidates import most_correlated
from genewire.methods.bayes.equivalence import edge_ranges
from genewire.methods.bayes.knowledge import Clamps, Knowledge, knowledge_of
from genewire.methods.bayes.method import repeat_factor
from genewire.methods.bayes.options import SparseOptions
from genewire.methods.bayes.scores import Score
from genewire.methods.bayes.scores.gaussian import gaussian_score
from genewire.methods.bayes.space import TIEBREAK, Space, edges_of, required_families
from genewire.methods.bayes.weights import partial_correlations
from genewire.methods.dynamic.equations import Equations
from genewire.methods.dynamic.selection import choose_parents

CANDIDATES = 32
_MOST_SHARED_CELLS = 1_500_000
_MOST_INPUTS_AND_FACTORS = 6
_FEWEST_RIVALS = 20
_BLOCK_CELLS = 2_000_000


class Rules(NamedTuple):
    knowledge: Knowledge
    max_parents: int
    sparsity: float
    calibrate: bool
    """Whether the sparsity of links may be raised to suit the data."""
    bge: bool = False
    keep_own: bool = False
    """Whether a gene's own terms stay, however little they explain."""


def rules_of(data: Prepared, options: SparseOptions, equations: Equations) -> Rules:
    given = options.sparsity
    sparsity = repeat_factor(equations.arrival.size) if given is None else given
    return Rules(knowledge_of(data, options), options.max_parents or 1, sparsity, given is None)


class Parents(NamedTuple):
    """The chosen variables, sorted by gene."""

    variables: Ints
    genes: Ints
    score: float = 0.0

    def without(self, dropped: Bools) -> "Parents":
        kept = ~dropped[self.variables]
        return Parents(self.variables[kept], self.genes[kept])


class Regression:
    def __init__(
        self, equations: Equations, clamps: Clamps, rules: Rules, n_factors: int = 0
    ) -> None:
        self.equations, self.clamps, self.rules = equations, clamps, rules
        self.n_genes = n_genes = clamps.row.size
        self.first_regulator = n_genes * (1 + len(equations.own))
        self.first_input = n_genes * len(equations.terms)
        self.first_factor = self.first_input + len(equations.inputs)
        everything = np.arange(self.first_factor + n_factors)
        self.is_regulator = (everything >= self.first_regulator) & (everything < self.first_input)
        self.is_own = (everything >= n_genes) & (everything < self.first_regulator)
        self.sparsity = rules.sparsity
        self.own = Parents(
            (np.arange(n_genes)[:, None] + n_genes * np.arange(1, 1 + len(equations.own))).ravel(),
            np.repeat(np.arange(n_genes), len(equations.own)),
        )
        wanted = len(equations.own) + rules.max_parents + _MOST_INPUTS_AND_FACTORS
        self.most_terms = min(wanted, max(len(equations.own) + 1, equations.arrival.size // 3))
        self.shortlists = everything.size**2 * len(clamps.free) > _MOST_SHARED_CELLS
        if not self.shortlists:
            self._use(everything[None, :])

    def with_factors(self, n_factors: int) -> "Regression":
        grown = Regression(self.equations, self.clamps, self.rules, n_factors)
        grown.sparsity = self.sparsity
        return grown

    def variables(self, columns: Floats, factors: Floats | None = None) -> Floats:
        parts = [self.equations.stacked(columns), self.equations.inputs]
        return np.vstack(parts if factors is None else [*parts, factors])

    def shortlist(
        self, variables: Floats, known: Parents, *, links: bool = True, also: Ints | None = None
    ) -> None:
        """In a large problem, keep to the `known` parents and what best explains the rest:
        inputs and, if `links`, regulators. `also` holds further regulators for each gene."""
        if not self.shortlists:
            return
        first, genes = self.first_regulator, np.arange(self.n_genes)
        others = variables[first:] - variables[first:].mean(axis=1, keepdims=True)
        factors = np.arange(self.first_factor, len(variables))
        kept = np.c_[
            np.r_[known.variables, np.tile(factors, genes.size)] - first,
            np.r_[known.genes, np.repeat(genes, factors.size)],
        ]
        if also is not None:
            kept = np.r_[kept, np.c_[also.ravel(), np.repeat(genes, also.shape[1])]]

        def permits(sources: Ints, targets: Ints) -> Bools:
            wanted = links | ~self.is_regulator[sources + first]
            return self.permits(sources + first, targets) & wanted

        best = most_correlated(
            others,
            self.solve(variables, known)[1],
            permits,
            kept[kept[:, 0] >= 0],
            min(max(CANDIDATES, self.most_terms + factors.size), len(others)),
        )
        self._use(np.c_[genes, self.own.variables.reshape(genes.size, -1), best + first])

    def permits(self, variables: Ints, genes: Ints) -> Bools:
        """Whether each variable beyond the own terms may explain each gene."""
        regulates = self.rules.knowledge.permits(variables % self.n_genes, genes)
        return np.asarray(regulates | (variables >= self.first_input))

    def _use(self, candidates: Ints) -> None:
        genes = np.arange(self.n_genes)[:, None]
        self.candidates = np.ascontiguousarray(candidates)
        further = candidates >= self.first_regulator
        self.start = ~further & (candidates >= genes.size) & (candidates % genes.size == genes)
        self.allowed = self.start | (further & self.permits(candidates, genes))

    def space(self, rng: np.random.Generator) -> Space:
        unit = np.log(max(self.n_genes * len(self.equations.regulators), _FEWEST_RIVALS))
        costs = (
            unit * np.where(self.is_regulator, self.sparsity, self.rules.sparsity) * ~self.is_own
        )
        costs += TIEBREAK * rng.random(costs.size)
        required = self.start & self.rules.keep_own
        return Space(self.candidates, self.allowed, required, self.most_terms, costs)

    def choose(self, score: Score, space: Space) -> Parents:
        families = required_families(space._replace(required=self.start | space.required))
        total = choose_parents(score, space, families, self.is_regulator, self.rules.max_parents)
        return Parents(*edges_of(space, families), total)

    def select(
        self, variables: Floats, doubt: Floats, weights: Floats, rng: np.random.Generator
    ) -> Parents:
        """By the Gaussian score. `doubt` is the variance of each factor about its estimate."""
        space = self.space(rng)
        return self.choose(self.score(variables, doubt, weights, space), space)

    def score(self, variables: Floats, doubt: Floats, weights: Floats, space: Space) -> Score:
        doubt = np.r_[np.zeros(self.first_factor), doubt]
        return gaussian_score(variables, doubt, weights, self.clamps, space, bge=self.rules.bge)

    def strengths(self, variables: Floats, weights: Floats, parents: Parents) -> Floats:
        ranges = edge_ranges(parents.genes, self.n_genes)
        return partial_correlations(variables, weights, *self.clamps, parents.variables, *ranges)

    def solve(
        self, variables: Floats, parents: Parents, doubt: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """Least squares over all equations: each parent's coefficient, and each gene's residuals,
        which are 0 where it was acted on."""
        starts, ends = edge_ranges(parents.genes, self.n_genes)
        extra = np.full(len(variables), 1e-7)
        extra[self.first_factor :] += 0 if doubt is None else doubt
        coefficients = np.zeros(parents.genes.size)
        residuals = np.empty((self.n_genes, variables.shape[1]))
        for size in np.unique(ends - starts):
            alike = np.flatnonzero(ends - starts == size)
            for genes in np.array_split(
                alike, 1 + alike.size * (size + 1) * variables.shape[1] // _BLOCK_CELLS
            ):
                places = starts[genes, None] + np.arange(size)
                rows = np.c_[genes, parents.variables[places]]
                free = self.clamps.free[self.clamps.row[genes]]
                weights = (free * self.equations.weight)[:, None, :]
                total = np.maximum(weights.sum(axis=2, keepdims=True), 1e-9)
                block = variables[rows]
                block -= (block * weights).sum(axis=2, keepdims=True) / total
                scatter = (block * weights) @ block.mT / total
                scatter[:, np.arange(size + 1), np.arange(size + 1)] += extra[rows]
                solved = np.linalg.solve(scatter[:, 1:, 1:], scatter[:, 1:, :1])
                coefficients[places] = solved[:, :, 0]
                residuals[genes] = (block[:, 0] - (solved.mT @ block[:, 1:])[:, 0]) * free
        return coefficients, residuals
