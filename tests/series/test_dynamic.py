import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.special import gammaln

import genewire
from genewire.analysis import plan_analysis
from genewire.methods.bayes.quantize import quantize_for_search
from genewire.methods.bayes.scores import local_scores
from genewire.methods.bayes.space import required_families
from genewire.methods.dynamic.kalman import smooth
from genewire.methods.dynamic.missing import draw_missing
from genewire.methods.dynamic.rules import simplest_rule
from genewire.simulate import simulate
from tests.support.series import (
    arrows,
    autoregression,
    course,
    hidden_driver,
    smooth_noise,
    with_edges,
)
from tests.support.shared import known_pair_confidences

LOOP = [(0, 1, 0.7), (1, 2, 0.7), (2, 0, -0.6), (2, 3, 0.7)]
QUICK = {"resamples": 40, "shuffles": 0}


def fitter_of(data, method="dynamic", **options):
    analysis = plan_analysis(data, method, options)
    return analysis.method.fitter(analysis.data, analysis.options)


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("auto", {}),
        ("dynamic", {"score": "bge"}),
        ("dynamic", {"score": "bdeu"}),
        ("dynamic", {"quantize": "bootstrap", "levels": 2}),
    ],
)
def test_a_feedback_loop_is_recovered(method, options):
    data = course(autoregression(with_edges(8, LOOP), 4, 150))
    network = genewire.infer(data, method, **QUICK, **options)
    assert arrows(network.shown()) == {edge[:2] for edge in LOOP}
    assert (network.shown()[["lag", "direction"]] == 1).all(axis=None)
    (loop,) = network.table("loops").itertuples()
    assert (loop.length, loop.feedback) == (3, "negative")


def test_two_genes_that_regulate_each_other_get_two_rows_and_self_regulation_none():
    effects = with_edges(5, [(0, 1, 0.6), (1, 0, -0.6), (4, 4, 0.8)], own=0)
    network = genewire.infer(course(autoregression(effects)), "dynamic", **QUICK)
    assert arrows(network.shown()) == {(0, 1), (1, 0)}
    assert network.table("self").query("confidence > 0.8")["gene"].tolist() == ["g04"]
    assert (network.edges["source"] != network.edges["target"]).all()


def test_each_link_is_marked_by_its_lag():
    values = autoregression(np.zeros((5, 5)), 3, 60)
    values[1, :, 2:] += values[0, :, :-2]
    values[3] += 1.5 * values[2]
    shown = genewire.infer(course(values), lag=3, **QUICK).shown()
    assert arrows(shown[shown["lag"] == 2]) == {(0, 1)}
    assert arrows(shown[shown["lag"] != 2]) in ({(2, 3)}, {(3, 2)})
    assert sorted(shown["lag"]) == [0, 2]


def test_uneven_steps_and_replicates_are_taken_as_they_are():
    fine = autoregression(with_edges(8, [(0, 1, 0.4), (1, 2, -0.4)], own=0.75), 6, 120)
    times = np.cumsum(np.resize([1, 1, 2, 4], 56))
    twice = np.repeat(fine[:, :, times], 2, axis=2)
    twice += np.random.default_rng(1).normal(0, 0.2, twice.shape)
    network = genewire.infer(course(twice, np.repeat(times, 2)), "dynamic", **QUICK)
    # Within the longest steps, an effect passes through two links.
    assert arrows(network.edges.head(2)) == arrows(network.shown()) - {(0, 2)} == {(0, 1), (1, 2)}


def test_a_large_network_is_found_through_its_shortlists():
    edges = [(gene, gene + 1, 0.7) for gene in range(0, 400, 2)]
    data = course(autoregression(with_edges(400, edges), 3, 40))
    assert fitter_of(data).regression.shortlists
    found = arrows(genewire.infer(data, "dynamic", resamples=10, shuffles=0).shown())
    assert len(found & {edge[:2] for edge in edges}) >= 0.9 * max(len(edges), len(found))


def test_the_regulator_list_and_forbidden_edges_hold_for_lagged_links():
    data = course(autoregression(with_edges(8, LOOP)))
    edges = genewire.infer(data, regulators=["g01", "g02"], forbidden="g02->g03", **QUICK).edges
    assert set(edges["source"]) == {"g01", "g02"}
    assert (2, 3) not in arrows(edges)


@pytest.mark.parametrize("persistence", [0.5, 0.9])
def test_a_hidden_driver_leaves_no_false_links_among_its_targets(persistence):
    data = course(hidden_driver(persistence))
    blind, network = (genewire.infer(data, hidden=n, **QUICK) for n in (0, None))
    assert sum(max(edge) < 8 for edge in arrows(blind.shown())) >= 6
    assert not any(max(edge) < 8 for edge in arrows(network.shown()))
    driven = network.table("hidden").query("confidence > 0.8")
    assert sorted(driven["gene"]) == [f"g0{gene}" for gene in range(8)]


def test_a_measured_hub_is_not_mistaken_for_a_hidden_factor():
    edges = [(0, target, 0.7) for target in range(1, 9)]
    network = genewire.infer(course(autoregression(with_edges(15, edges))), "dynamic", **QUICK)
    assert network.table("hidden").empty
    assert arrows(network.shown()) >= {edge[:2] for edge in edges}


def test_the_kalman_smoother_agrees_with_the_joint_normal_distribution():
    continues = np.array([0, 1, 1, 1, 0, 1, 1], bool)
    seen, noise, place, series = (
        np.random.default_rng(0).normal(size=7),
        0.3,
        np.arange(7),
        (~continues).cumsum(),
    )
    prior = 0.8 ** abs(place[:, None] - place) * (series[:, None] == series)
    posterior = np.linalg.inv(np.linalg.inv(prior) + np.eye(7) / noise)
    expected = posterior @ seen / noise
    mean, variance, _, divergence = smooth(seen, noise, 0.8, continues)
    assert mean == pytest.approx(expected)
    assert variance == pytest.approx(np.diag(posterior))
    ratio = np.linalg.solve(prior, posterior)
    twice = (
        np.trace(ratio)
        + expected @ np.linalg.solve(prior, expected)
        - 7
        - np.linalg.slogdet(ratio)[1]
    )
    assert divergence == pytest.approx(twice / 2)


def with_gaps(values, share, seed=0):
    return np.where(np.random.default_rng(seed).random(values.shape) < share, np.nan, values)


def test_em_estimates_missing_values_better_than_the_mean_does():
    values = autoregression(with_edges(8, LOOP, own=0.5))
    fitter = fitter_of(course(with_gaps(values, 0.2)), max_missing=0.9)
    truth = values.reshape(8, -1)
    truth = (truth - truth.mean(axis=1, keepdims=True)) / truth.std(axis=1, keepdims=True)
    errors = (draw_missing(fitter.state, fitter.missing, None) - truth)[fitter.missing]
    assert (errors**2).mean() < 0.6 * (truth[fitter.missing] ** 2).mean()


def test_with_a_fifth_missing_em_finds_the_network_better_than_the_mean_does():
    made = simulate("series", genes=30, seed=3)
    data = genewire.read(
        made.data.to_frame().pipe(lambda table: table + with_gaps(0 * table.to_numpy(), 0.2)),
        samples=made.data.companions.samples,
    )
    em, mean = (
        genewire.infer(data, "dynamic", **QUICK, **options).score(made.truth).edges.aupr
        for options in ({}, {"impute": "mean"})
    )
    assert em > mean + 0.03


@pytest.mark.parametrize("method", ["auto", "dynamic", "ode", "correlation", "mutual-information"])
@pytest.mark.parametrize(("kind", "series", "points"), [("walk", 1, 40), ("waves", 4, 20)])
def test_unrelated_smooth_series_show_no_link(method, kind, series, points):
    data = course(smooth_noise(kind, 20, series, points))
    assert genewire.infer(data, method, resamples=20, shuffles=8).shown().empty


@pytest.mark.parametrize("method", ["auto", "dynamic", "ode"])
def test_repeating_an_experiment_does_not_make_unrelated_curves_into_links(method):
    curves = smooth_noise("clean curves", 20, 1, 20, seed=4)
    data = course(curves + np.random.default_rng(0).normal(0, 0.15, (20, 3, 20)))
    assert genewire.infer(data, method, resamples=20, shuffles=10).shown().empty


def test_what_if_follows_lagged_links():
    network = genewire.infer(course(autoregression(with_edges(4, [(0, 1, 0.6)], 0.7))), **QUICK)
    assert network.model().what_if(set={"g00": "low"}).set_index("gene")["change"]["g01"] < -0.5


def test_taking_smooth_series_as_independent_samples_would_show_links():
    data = course(smooth_noise("walk", 20, 1, 40))
    assert (
        len(genewire.infer(data, "bayes", resamples=20, shuffles=8, independent=True).shown()) > 5
    )


def test_the_sample_sheet_keeps_the_known_pairs_of_the_example():
    network = genewire.infer(genewire.example())
    assert set(network.shown()["lag"]) == {0, 1}
    assert (
        sum(value >= network.threshold for value in known_pair_confidences(network).values()) >= 8
    )
    assert len(network.markov) and network.model().edges


def test_bootstrap_levels_are_unsure_only_near_a_cut_and_weigh_one_sample_each():
    data = course(smooth_noise("slow decay", 3, 1, 80))
    fitter = fitter_of(
        data, "bayes", quantize="bootstrap", levels=2, sparsity=0, required="g00->g01"
    )
    values = plan_analysis(data, "bayes", {}).data
    copies, _ = quantize_for_search(values, "bootstrap", 2)
    odds = copies.mean(axis=0)[values.values[0].argsort(), 0]
    assert (np.diff(odds) >= 0).all() and odds[:10].max() == 0 and odds[-10:].min() == 1
    assert 0.2 <= odds[40] <= 0.8

    weights = np.ones(80, np.int64)
    space = fitter.space(weights, np.random.default_rng(0))
    counts = np.zeros((2, 2))
    np.add.at(counts, (copies[:, :, 0], copies[:, :, 1]), 0.1)
    assert counts.sum() == pytest.approx(80)
    expected = (gammaln(counts + 0.25) - gammaln(0.25)).sum() - (
        gammaln(counts.sum(axis=1) + 0.5) - gammaln(0.5)
    ).sum()
    scores = local_scores(fitter.score(weights, space), space, required_families(space))
    assert scores[1] == pytest.approx(expected)


def test_a_boolean_network_gives_back_its_rules():
    rng = np.random.default_rng(0)
    states = rng.random((5, 2, 200)) < 0.5
    states[3, :, 1:] = states[0, :, :-1] & ~states[1, :, :-1]
    states[4, :, 1:] = states[1, :, :-1] | states[2, :, :-1]
    network = genewire.infer(course(states * 1.0), "dynamic", **QUICK)
    rules = network.table("rules").set_index("gene")
    assert sorted(rules.loc["g03", "rule"].split(" AND ")) == ["NOT g01", "g00"]
    assert sorted(rules.loc["g04", "rule"].split(" OR ")) == ["g01", "g02"]
    assert rules.loc[["g03", "g04"], "agreement"].tolist() == [1, 1]


def test_every_rule_of_three_inputs_is_written_correctly():
    for table in itertools.product([0, 1], repeat=8):
        rule = simplest_rule(np.eye(2, dtype=int)[list(table)], list("abc")).lower()
        for case, expected in enumerate(table):
            names = {"on": 1, "off": 0, **{name: case >> bit & 1 for bit, name in enumerate("abc")}}
            assert bool(eval(rule, names)) == expected


def test_the_fitted_curve_predicts_each_point_from_those_before():
    values = autoregression(with_edges(5, [(0, 1, 3.0)]))
    curve = genewire.infer(course(values), "dynamic", **QUICK).courses().curve("g01")
    assert curve["measured"].to_numpy() == pytest.approx(values[1].ravel())
    assert curve["fitted"].isna().tolist() == (curve["time"] == 0).tolist()
    assert pd.Series(curve["fitted"] - curve["measured"]).std() == pytest.approx(0.5, abs=0.1)
