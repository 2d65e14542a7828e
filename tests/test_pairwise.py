import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score

import genewire
from genewire.analysis import plan_analysis
from genewire.methods.pairwise import pairs as pairing
from genewire.methods.pairwise.correlation import shrinkage, unit_rows
from genewire.methods.pairwise.counting import Binned
from genewire.methods.pairwise.information import indirect
from tests.support.data import chain, frame, links, noise, pairs


def one_resample(values, method, **options):
    """The weights of one resample as a matrix, and that resample with its samples repeated."""
    analysis = plan_analysis(genewire.read(frame(values)), method, {"alpha": 1e9, **options})
    rng = np.random.default_rng(0)
    weights = analysis.method.draw(analysis.data, analysis.options, rng)
    edges = analysis.method.fitter(analysis.data, analysis.options).fit(weights, rng)
    matrix = np.zeros((len(values),) * 2)
    matrix[edges["source"], edges["target"]] = edges["weight"]
    return matrix, np.repeat(analysis.data.values, weights, axis=1)


@pytest.mark.parametrize("measure", ["pearson", "spearman"])
def test_correlations_agree_with_scipy_in_every_block(measure, monkeypatch):
    monkeypatch.setattr(pairing, "_BLOCK_CELLS", 1)
    matrix, drawn = one_resample(noise(70, 30).round(1), "correlation", measure=measure)
    expected = np.corrcoef(drawn) if measure == "pearson" else stats.spearmanr(drawn.T).statistic
    assert matrix == pytest.approx(np.triu(expected, 1), abs=1e-5)


@pytest.mark.parametrize(("genes", "samples"), [(8, 60), (40, 15)])
def test_partial_correlations_agree_with_inverting_the_shrunken_matrix(genes, samples):
    values = noise(genes, samples) + noise(1, samples, 1)
    matrix, drawn = one_resample(values, "correlation", measure="partial")
    scores, apart = stats.zscore(drawn, axis=1, ddof=1), ~np.eye(genes, dtype=bool)
    products, plain = scores[:, None] * scores, np.corrcoef(drawn)
    variances = products.var(axis=2) * samples**2 / (samples - 1) ** 3
    intensity = variances[apart].sum() / (plain[apart] ** 2).sum()
    ones = np.ones(samples, int)
    assert shrinkage(unit_rows(drawn, ones), ones) == pytest.approx(intensity)
    precision = np.linalg.inv((1 - intensity) * plain + intensity * np.eye(genes))
    expected = -precision / np.sqrt(np.outer(np.diag(precision), np.diag(precision)))
    assert matrix == pytest.approx(np.triu(expected, 1), abs=1e-5)


@pytest.mark.parametrize(("samples", "bins"), [(7, 2), (64, 3), (200, 6)])
def test_mutual_information_agrees_with_scikit_learn(samples, bins):
    levels = np.random.default_rng(0).integers(bins, size=(12, samples)).astype(np.uint8)
    levels[5], levels[6] = levels[4], 0
    block = Binned(levels).information(slice(3, 9))
    for one, other in itertools.product(range(3, 9), range(3, 12)):
        expected = mutual_info_score(levels[one], levels[other]) * (one < other)
        assert block[one - 3, other - 3] == pytest.approx(expected, abs=1e-5)


def test_pruning_agrees_with_a_look_at_every_triangle():
    rng = np.random.default_rng(0)
    matrix = np.triu(rng.random((15, 15)) * (rng.random((15, 15)) < 0.5), 1)
    first, second = matrix.nonzero()
    matrix += matrix.T
    expected = [
        matrix[a, b] < 0.9 * np.minimum(matrix[a], matrix[b]).max()
        for a, b in zip(first, second, strict=True)
    ]
    assert (
        indirect(pairing.Pairs(first, second, matrix[first, second]), 15, 0.1).tolist() == expected
    )


@pytest.mark.parametrize(
    ("method", "options", "expected"),
    [
        ("correlation", {}, ["AB", "BC", "AC"]),
        ("correlation", {"measure": "partial"}, ["AB", "BC"]),
        ("mutual-information", {}, ["AB", "BC"]),
        ("mutual-information", {"aracne": False}, ["AB", "BC", "AC"]),
    ],
)
def test_a_chain_shows_its_indirect_link_only_where_nothing_removes_it(method, options, expected):
    shown = genewire.infer(chain(600), method, resamples=40, **options).shown()
    assert links(shown) == pairs(*expected)
    assert (shown["direction"] == 0.5).all()
    assert ((shown["weight"] < 0) == (shown["target"] == "C")).all()


def test_mutual_information_sees_a_relation_that_correlation_misses():
    values = noise(30, 300)
    values[0] = np.linspace(-2, 2, 300)
    values[1] = values[0] ** 2 + 0.3 * values[1]
    found = [
        genewire.infer(frame(values), method, resamples=20).shown()
        for method in ("correlation", "mutual-information")
    ]
    assert [links(shown.head(1)) for shown in found] == [set(), {frozenset(["gene000", "gene001"])}]


def test_clr_drops_the_links_that_a_shared_background_explains():
    values = noise(40, 400) + 1.2 * noise(1, 400, 1)
    values[1] = values[0] + 0.5 * noise(1, 400, 2)
    plain, corrected = (
        genewire.infer(
            frame(values), "mutual-information", resamples=20, shuffles=0, aracne=False, clr=clr
        ).shown()
        for clr in (False, True)
    )
    assert len(plain) > 700 and len(corrected) < 40
    assert corrected.iloc[0, :2].tolist() == ["gene000", "gene001"]


@pytest.mark.parametrize("method", ["correlation", "mutual-information"])
def test_a_regulator_list_decides_direction_and_noise_shows_nothing(method):
    edges = genewire.infer(chain(), method, regulators=["B"], resamples=20).edges
    assert (edges[["source", "direction"]] == pd.Series({"source": "B", "direction": 1})).all(
        axis=None
    )
    assert links(edges) >= pairs("AB", "BC")
    assert genewire.infer(frame(noise(60, 40)), method, resamples=40, shuffles=10).shown().empty


def test_only_the_strongest_links_are_kept_and_too_many_are_refused():
    values = noise(50, 40) + 2 * noise(1, 40, 1)
    edges = genewire.infer(frame(values), "correlation", resamples=0, max_links=7).edges
    assert edges["weight"].tolist() == pytest.approx(
        np.sort(np.triu(np.corrcoef(values), 1), axis=None)[:-8:-1], abs=1e-5
    )
    with pytest.raises(genewire.LimitError, match="too much memory"):
        genewire.infer(frame(noise(500, 10)), "correlation", resamples=10_000, max_links=100_000)
