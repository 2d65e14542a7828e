"""Running a search with its restarts, and taking the consensus of the best networks."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from genewire.arrays import Floats
from genewire.methods.bayes.options import RESTARTS_PER_BEST
from genewire.methods.bayes.scores import Score, local_scores
from genewire.methods.bayes.search.local import anneal, greedy, tabu
from genewire.methods.bayes.search.order import OrderSearch
from genewire.methods.bayes.search.reach import add_if_acyclic, new_reach
from genewire.methods.bayes.space import (
    MIN_GAIN,
    Families,
    Space,
    edges_of,
    place_after_parents,
    required_families,
)

_LOCAL = {"greedy": greedy, "tabu": tabu, "anneal": anneal}
_POPULATION = 6
_CHILDREN = 18


class Found(NamedTuple):
    score: float
    families: Families
    positions: Floats  # an order that the network agrees with


class Searcher:
    """The searches over one score."""

    def __init__(self, score: Score, space: Space, rng: np.random.Generator) -> None:
        self.score, self.space, self.rng = score, space, rng
        self.required = required_families(space)
        self.n_genes = len(self.required.sizes)

    def run(self, search: str, restarts: int = 0, best: int = 1) -> Families:
        """The best network found, or the consensus of the `best` few that differ."""
        restarts = max(restarts, RESTARTS_PER_BEST * (best - 1))
        if search in _LOCAL and not restarts:
            return _LOCAL[search](self.score, self.space, self.required, self.rng)
        self.orders = OrderSearch(self.score, self.space)
        found = self._evolved(restarts) if search == "evolve" else self._iterated(search, restarts)
        leaders: list[Found] = []
        for network in found:
            if self._is_new(network, leaders):
                leaders = sorted([*leaders, network], key=lambda one: -one.score)[:best]
        polished = [greedy(self.score, self.space, one.families, self.rng) for one in leaders]
        return polished[0] if best == 1 else self._consensus(polished)

    def _iterated(self, search: str, restarts: int) -> Iterator[Found]:
        """Search once, then again and again from the best network so far with its order disturbed.
        Wholly random starts end far lower."""
        local = _LOCAL.get(search, greedy)
        leader = self._found(local(self.score, self.space, self.required, self.rng))
        if search == "order":
            leader = self._ordered(leader.families, leader.positions)
        yield leader
        for _ in range(restarts):
            sweeps = None if search == "order" else 0
            rival = self._ordered(leader.families, self._disturbed(leader.positions), sweeps)
            if search != "order":
                rival = self._found(local(self.score, self.space, rival.families, self.rng))
            yield rival
            if rival.score > leader.score - MIN_GAIN:
                leader = rival

    def _evolved(self, restarts: int) -> Iterator[Found]:
        """A population of orders. A child takes one stretch of its order from each parent."""
        population = list(self._iterated("order", 0))
        while len(population) < _POPULATION:
            start = self._found(greedy(self.score, self.space, self.required, self.rng))
            population.append(self._ordered(start.families, start.positions, sweeps=2))
        yield from population
        for _ in range(_CHILDREN + restarts):
            population.sort(key=lambda one: -one.score)
            first, second = np.sort(self.rng.choice(_POPULATION, 2, replace=False))
            mother, father = population[first], population[second]
            cut = self.rng.uniform(0.25, 0.75) * self.n_genes
            crossed = np.where(
                mother.positions < cut,
                mother.positions,
                cut + father.positions * (1 - cut / self.n_genes),
            )
            yield (child := self._ordered(mother.families, self._disturbed(crossed), sweeps=2))
            if self._is_new(child, population) and child.score > population[-1].score:
                population[-1] = child

    def _is_new(self, network: Found, others: list[Found]) -> bool:
        """Equivalent networks score the same, and count once."""
        return all(abs(network.score - one.score) > MIN_GAIN * self.n_genes for one in others)

    def _random_order(self) -> Floats:
        return self.rng.random(self.n_genes) * self.n_genes

    def _disturbed(self, positions: Floats) -> Floats:
        moved = self.rng.integers(self.n_genes, size=max(2, round(1.5 * np.log(self.n_genes))))
        positions = positions.copy()
        positions[moved] = self.rng.random(moved.size) * self.n_genes
        return positions

    def _ordered(self, start: Families, wishes: Floats, sweeps: int | None = None) -> Found:
        positions = place_after_parents(self.space, self.required, wishes)
        return Found(*self.orders.improve(start, positions, self.rng, sweeps))

    def _found(self, families: Families) -> Found:
        positions = place_after_parents(self.space, families, self._random_order())
        return Found(local_scores(self.score, self.space, families).sum(), families, positions)

    def _consensus(self, networks: list[Families]) -> Families:
        """The links that most of the networks have, each pointing as the best that has it does."""
        votes: Counter[frozenset[int]] = Counter()
        pointing: dict[frozenset[int], tuple[int, int]] = {}
        for network in networks:
            sources, targets = edges_of(self.space, network)
            for edge in zip(sources.tolist(), targets.tolist(), strict=True):
                votes[frozenset(edge)] += 1
                pointing.setdefault(frozenset(edge), edge)
        agreed = [edge for link, edge in pointing.items() if 2 * votes[link] > len(networks)]
        consensus = self.required.copy()
        edges = np.array(agreed, np.int64).reshape(-1, 2)
        add_if_acyclic(new_reach(self.n_genes), self.space, consensus, edges)
        return consensus
