import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import genewire
from genewire.methods.bayes.equivalence import compelled_edges, edge_ranges
from genewire.methods.bayes.search import Searcher, order
from genewire.methods.bayes.space import edges_of, required_families
from genewire.simulate import simulate
from tests.bayes.reference import compelled, fitter_for, local_score
from tests.support.data import frame, noise

SEARCHES = ["greedy", "tabu", "anneal", "evolve", "order"]


def graph_of(edges, n_genes):
    graph = nx.DiGraph(edges[["source", "target"]].tolist())
    graph.add_nodes_from(range(n_genes))
    return graph


def total_score(fitter, weights, graph):
    cost = fitter.options.sparsity * np.log(len(graph)) * graph.number_of_edges()
    return sum(local_score(fitter, weights, gene, list(graph.pred[gene])) for gene in graph) - cost


@pytest.mark.parametrize("search", SEARCHES)
@settings(max_examples=25)
@given(
    seed=st.integers(0, 10_000),
    genes=st.integers(3, 8),
    score=st.sampled_from(["bic", "bge", "bdeu"]),
    max_parents=st.integers(1, 3),
    sparsity=st.sampled_from([0, 1]),
    candidates=st.sampled_from([0, 3]),
    knockouts=st.sampled_from([0, 10]),
    constrained=st.booleans(),
    restarts=st.integers(0, 1),
)
def test_results_are_acyclic_local_optima_within_the_constraints(
    search, seed, genes, knockouts, constrained, **options
):
    made = simulate(genes=genes, samples=50, knockouts=knockouts, seed=seed)
    knowledge = (
        {"required": "G1->G2", "forbidden": "G3->G1", "tiers": "G2; G3"} if constrained else {}
    )
    _, fitter = fitter_for(made.data, search=search, **knowledge, **options)
    rng = np.random.default_rng(seed)
    weights = np.bincount(rng.integers(50, size=50), minlength=50)
    space = fitter.space(weights, rng)
    rows = np.broadcast_to(space.candidates, space.allowed.shape)
    allowed = {(rows[child, slot], child) for child, slot in np.argwhere(space.allowed)}

    def is_legal(graph):
        kept = not constrained or (graph.has_edge(0, 1) and not {(2, 0), (2, 1)} & set(graph.edges))
        few = max(degree for _, degree in graph.in_degree) <= options["max_parents"]
        return kept and few and set(graph.edges) <= allowed and nx.is_directed_acyclic_graph(graph)

    found = graph_of(fitter.fit(weights, rng), genes)
    assert is_legal(found)
    best = total_score(fitter, weights, found)
    for source, target in itertools.permutations(range(genes), 2):
        moved = found.copy()
        moved.remove_edges_from([(source, target), (target, source)])
        if not found.has_edge(source, target):
            moved.add_edge(source, target)
        assert not is_legal(moved) or total_score(fitter, weights, moved) < best + 1e-4


@pytest.mark.parametrize(
    ("search", "restarts"), [("greedy", 30), *((name, 0) for name in SEARCHES[1:])]
)
def test_each_search_scores_higher_than_greedy(search, restarts):
    def score_of(name, restarts=0):
        _, fitter = fitter_for(
            simulate(genes=40, samples=300, edges_per_gene=3).data, search=name, restarts=restarts
        )
        weights = np.ones(300, np.int64)
        return total_score(
            fitter, weights, graph_of(fitter.fit(weights, np.random.default_rng(0)), 40)
        )

    assert score_of(search, restarts) > score_of("greedy") + 1


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("candidates", [0, 20])
def test_large_networks_and_their_consensus_are_acyclic(search, candidates):
    made = simulate(genes=250, samples=30, edges_per_gene=3)
    for best in (1, 3):
        network = genewire.infer(
            made.data, resamples=0, search=search, candidates=candidates, best=best, restarts=0
        )
        assert len(network.fits) > 100
        assert nx.is_directed_acyclic_graph(graph_of(network.fits, 250))


def test_a_consensus_keeps_the_links_of_the_majority_and_no_cycle():
    _, fitter = fitter_for(frame(noise(4, 30)))
    weights, rng = np.ones(30, np.int64), np.random.default_rng(0)
    space = fitter.space(weights, rng)

    def families(*edges):
        network = required_families(space)
        for source, target in edges:
            network.slots[target, network.sizes[target]] = source
            network.sizes[target] += 1
        return network

    searcher = Searcher(fitter.score(weights, space), space, rng)
    networks = [
        families((0, 1), (1, 2), (0, 3)),
        families((1, 0), (2, 0)),
        families((1, 2), (0, 2)),
    ]
    assert np.transpose(edges_of(space, searcher._consensus(networks))).tolist() == [[0, 1], [1, 2]]


def test_the_order_search_recovers_a_network_even_when_its_memo_keeps_filling(monkeypatch):
    monkeypatch.setattr(order, "_LEAST_ENTRIES", 4)
    monkeypatch.setattr(order, "_ENTRIES_PER_GENE", 1)
    made = simulate(genes=50, samples=2000, edges_per_gene=2)
    accuracy = genewire.infer(made.data, resamples=0).score(made.truth)
    assert min(accuracy.precision, accuracy.recall) > 0.95


def test_the_second_round_of_candidates_finds_a_parent_that_correlation_hides():
    values = noise(120, 1000)
    values[1] += values[0]
    values[2] = 0.5 * values[2] + values[1] - values[0]
    values[3:40] = values[2] + 3 * values[3:40]
    _, fitter = fitter_for(frame(values), candidates=12, tiers="gene000; gene001; gene002")
    assert abs(np.corrcoef(values[0], values[2])[0, 1]) < 0.1
    assert 0 in fitter.candidates[2]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(list(itertools.combinations(range(5), 2))), unique=True, max_size=8),
    st.data(),
)
def test_the_equivalence_class_agrees_with_trying_every_orientation(edges, data):
    edges = sorted(edges, key=lambda edge: edge[1])
    known = [edge for edge in edges if data.draw(st.integers(0, 4)) == 0]
    sources, targets = (np.array([edge[end] for edge in edges], np.int64) for end in (0, 1))
    is_known = np.array([edge in known for edge in edges], np.bool_)
    directed = compelled_edges(sources, targets, *edge_ranges(targets, 5), is_known)
    assert set(itertools.compress(edges, directed)) == compelled(edges, known)
