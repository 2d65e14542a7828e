"""Confidence, chance, features, scoring and files, through the library."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

import genewire
from genewire.resample import plan
from genewire.resample.chance import chance_of, default_threshold
from genewire.resample.tally import by_data, by_fit
from genewire.simulate import simulate
from tests.support.data import chain, frame, links, noise, pairs
from tests.support.shared import YEAST, known_pair_confidences


@pytest.fixture(scope="module")
def made():
    return simulate(genes=30, samples=100, seed=3)


@pytest.fixture(scope="module")
def network(made):
    return genewire.infer(made.data, "bayes", resamples=40, shuffles=4)


def test_the_yeast_example_shows_the_known_pairs():
    network = genewire.infer(YEAST / "expression.tsv", annotation=YEAST / "genes.tsv")
    assert network.threshold == 0.5
    assert sum(value >= 0.5 for value in known_pair_confidences(network).values()) >= 8
    assert "YPL256C" in set(network.edges["source"])


def test_shuffled_yeast_shows_no_link_and_says_why():
    data = genewire.read(YEAST / "expression.tsv")
    network = genewire.infer(
        replace(data, values=np.random.default_rng(0).permuted(data.values, axis=1))
    )
    assert network.shown().empty
    assert network.verdict().startswith("No link")
    assert "highest confidence" in network.verdict()


@pytest.mark.parametrize("score", ["bic", "bge", "bdeu"])
def test_links_shown_by_default_are_true_and_noise_shows_none(score):
    made = simulate(
        model="discrete" if score == "bdeu" else "gaussian", genes=60, samples=100, seed=4
    )
    accuracy = genewire.infer(made.data, score=score, shuffles=10).score(made.truth)
    assert accuracy.precision >= 0.9
    assert accuracy.recall >= 0.2
    shuffled = replace(
        made.data, values=np.random.default_rng(0).permuted(made.data.values, axis=1)
    )
    assert genewire.infer(shuffled, score=score, shuffles=10).shown().empty


@pytest.mark.parametrize(
    "options", [{}, {"score": "bdeu"}, {"candidates": 8}, {"search": "anneal"}]
)
def test_the_table_depends_on_the_seed_alone(made, options, monkeypatch):
    rng = np.random.default_rng(0)
    data = np.exp(made.data.to_frame() + 5).round().mask(rng.random((30, 100)) < 0.03)
    data = data.rename(index={"G02": "G01"})
    options = {"resamples": 12, "shuffles": 2, **options}
    first = genewire.infer(data, jobs=1, seed=5, **options).edges
    monkeypatch.setattr(plan, "_CHUNK_SECONDS", 1e-9)
    jumbled = data.iloc[rng.permutation(30), rng.permutation(100)]
    pd.testing.assert_frame_equal(
        genewire.infer(jumbled, jobs=3, seed=5, **options).edges, first, check_exact=True
    )
    assert not genewire.infer(data, seed=6, **options).edges.equals(first)


def test_the_tables_agree_with_counting_by_hand(network):
    fits = list(by_fit(by_data(network.fits, network.record.plan)[0]))
    found, forward, markov, order = Counter(), Counter(), Counter(), Counter()
    for fit in fits:
        graph = nx.DiGraph(fit[["source", "target"]].tolist())
        for source, target, directed in fit[["source", "target", "directed"]].tolist():
            found[frozenset((source, target))] += 1
            forward.update(
                {(source, target): 1 if directed else 0.5, (target, source): 0 if directed else 0.5}
            )
        spouses = (pair for gene in graph for pair in combinations(graph.pred[gene], 2))
        markov.update(pairs(*graph.edges, *spouses))
        arrows = nx.DiGraph(fit[fit["directed"]][["source", "target"]].tolist())
        order.update((gene, later) for gene in arrows for later in nx.descendants(arrows, gene))

    def confidences(name, key):
        return {
            key((a, b)): round(40 * c)
            for a, b, c, *_ in network.numbered(name).itertuples(index=False)
        }

    assert len(fits) == 40
    assert confidences("links", frozenset) == found
    assert confidences("markov", frozenset) == markov
    assert confidences("order", tuple) == {
        pair: count for pair, count in order.items() if count >= 10
    }
    for source, target, _, direction, *_ in network.links.itertuples(index=False):
        assert (
            0.5
            <= direction
            == pytest.approx(forward[source, target] / found[frozenset((source, target))], abs=1e-6)
        )
    assert len(network.dominance) > 3
    for gene, dominance, *_ in network.numbered("dominance").itertuples(index=False):
        assert dominance == pytest.approx(
            sum((n / 40) ** 2 for (a, _), n in order.items() if a == gene and n >= 20)
        )


def test_order_relations_cross_blocks_of_genes():
    network = genewire.infer(simulate(genes=700, samples=100).data, resamples=0, search="greedy")
    arrows = nx.DiGraph(network.fits[network.fits["directed"]][["source", "target"]].tolist())
    expected = {(gene, later) for gene in arrows for later in nx.descendants(arrows, gene)}
    assert set(network.numbered("order")[["source", "target"]].itertuples(index=False)) == expected


def test_one_fit_is_ranked_by_partial_correlation():
    data = chain()
    edges = genewire.infer(data, resamples=0, required="A->C, B->C", tiers="A;B").edges
    assert edges[["confidence", "chance"]].isna().all(axis=None)
    assert edges["weight"].abs().is_monotonic_decreasing
    precision = np.linalg.inv(np.cov(data.iloc[:3]))
    weight = edges.set_index(["source", "target"])["weight"]
    assert weight["B", "C"] == pytest.approx(
        -precision[1, 2] / np.sqrt(precision[1, 1] * precision[2, 2]), abs=1e-5
    )
    assert weight["A", "B"] == pytest.approx(np.corrcoef(data)[0, 1], abs=1e-5)


def test_chance_follows_its_formula_and_is_monotone():
    settings = plan.Plan(resamples=10, seed=0, shuffles=2, shuffle_resamples=10)
    chance = chance_of(np.array([10, 10, 9, 8, 6, 2]), np.array([6, 2, 2, 2]), settings)
    np.testing.assert_allclose(chance, [1 / 8, 1 / 8, 1 / 8, 1 / 8, 2 / 10, 5 / 12])
    confidence = np.array([0.9, 0.7, 0.5, 0.3])
    assert default_threshold(confidence, np.array([0.01, 0.02, 0.05, 0.5])) == 0.5
    assert default_threshold(confidence, np.array([0.01, 0.02, 0.06, 0.5])) == 0.7
    assert default_threshold(confidence, np.full(4, 0.3)) is None


def test_the_weakest_links_of_noise_are_all_put_down_to_chance():
    assert genewire.infer(frame(noise(60, 40)), shuffles=5).edges["chance"].tail(50).min() > 0.7


def test_genes_that_are_constant_in_a_resample_have_no_edges_there():
    values = np.random.default_rng(0).integers(3, size=(6, 30))
    values[:2] = np.eye(30)[0]
    network = genewire.infer(frame(values), sparsity=0, resamples=100, shuffles=0)
    assert (
        0.4
        < network.edges.set_index(["source", "target"]).at[("gene000", "gene001"), "confidence"]
        < 0.8
    )


def test_scoring_agrees_with_scikit_learn(made, network):
    evidence = pd.DataFrame(0.0, network.data.genes, network.data.genes)
    truth = evidence.copy()
    for source, target, confidence, direction, *_ in network.edges.itertuples(index=False):
        evidence.at[source, target], evidence.at[target, source] = (
            confidence * direction,
            confidence * (1 - direction),
        )
    for source, target in made.truth.to_numpy():
        truth.at[source, target] = 1
    apart = ~np.eye(30, dtype=bool)
    accuracy = network.score(made.truth)
    assert accuracy.edges.aupr == pytest.approx(
        average_precision_score(truth.to_numpy()[apart], evidence.to_numpy()[apart].round(5))
    )
    assert accuracy.true == len(links(network.shown()) & links(made.truth))


def test_names_stay_text_in_every_file(tmp_path):
    names = ["=A1", '<b>"x"', "1-Mar", "NA"]
    data = chain().set_axis(names)
    data.iloc[3] += data.iloc[0]
    network = genewire.infer(data, resamples=10, shuffles=1)
    for suffix in ("tsv", "xlsx", "graphml", "npz"):
        network.save(tmp_path / f"edges.{suffix}")
    table = pd.read_csv(tmp_path / "edges.tsv", sep="\t", keep_default_na=False)
    assert list(table)[:6] == ["source", "target", "confidence", "direction", "weight", "chance"]
    pd.testing.assert_frame_equal(table, network.edges)
    cells = [
        cell
        for row in openpyxl.load_workbook(tmp_path / "edges.xlsx").active[2:9]
        for cell in row[:2]
        if cell.value
    ]
    assert {(cell.value, cell.data_type) for cell in cells} == {(name, "s") for name in names}
    graph = nx.read_graphml(tmp_path / "edges.graphml")
    assert graph.edges[tuple(table.iloc[0, :2])]["weight"] == table.at[0, "weight"]
    again = genewire.load(tmp_path / "edges.npz")
    assert again.record == network.record
    pd.testing.assert_frame_equal(again.edges, network.edges)
    pd.testing.assert_frame_equal(again.markov, network.markov)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_parent": 2}, 'Did you mean "max_parents"'),
        ({"resamples": -1}, '"resamples" is -1'),
        ({"search": "best"}, "'order', 'greedy'"),
        ({"sparsity": "nan"}, '"sparsity"'),
        ({"method": "magic"}, "Choose from auto, consensus"),
        ({"jobs": 0}, "1 or more"),
    ],
)
def test_bad_settings_name_the_remedy(options, message):
    with pytest.raises(genewire.OptionError, match=message):
        genewire.infer(chain(), **options)
