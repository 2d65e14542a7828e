from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import genewire
from genewire.analysis import plan_analysis
from genewire.simulate import simulate
from tests.support.data import chain, frame, links, noise, pairs
from tests.support.series import arrows, autoregression, course, with_edges

QUICK = {"resamples": 40, "shuffles": 0}
SAME_TIME = ["support_bayes", "support_regression", "support_correlation"]


def aupr(made, method="auto", data=None):
    return genewire.infer(data or made.data, method, **QUICK).score(made.truth).edges.aupr


@pytest.mark.parametrize(
    ("model", "options", "method", "reason"),
    [
        ({}, {}, "consensus", "several vote"),
        ({"model": "series"}, {}, "consensus", "times"),
        ({"model": "steady", "knockouts": 3}, {}, "consensus", "perturbations of 3 genes"),
        ({"model": "steady", "regulators": 0.5}, {}, "consensus", "5 regulators"),
        ({"model": "sem"}, {}, "stepwise-sem", "genotypes"),
        ({"model": "discrete"}, {}, "bayes", "discrete"),
        ({}, {"search": "tabu"}, "bayes", '"search"'),
        ({}, {"resamples": 0}, "bayes", "One fit"),
        ({"model": "series"}, {"score": "bge"}, "bayes-dynamic", '"score".*times'),
    ],
)
def test_auto_says_what_it_chose_and_why(model, options, method, reason):
    record = plan_analysis(simulate(genes=10, **model).data, "auto", options).record
    assert record.method == method
    assert pd.Series(record.reason).str.contains(reason).all()


@pytest.mark.parametrize(
    "settings", [{"samples": 60}, {"outliers": 0.02}, {"confounders": 3}, {"regulators": 0.2}]
)
def test_it_ranks_edges_better_than_its_best_known_members(settings):
    made = simulate("steady", genes=40, seed=3, **settings)
    assert aupr(made) > max(aupr(made, "bayes"), aupr(made, "correlation"))


def test_knockouts_are_used():
    made = simulate("steady", genes=40, samples=10, knockouts=40, seed=3)
    unsaid = replace(made.data, companions=replace(made.data.companions, samples=None))
    assert aupr(made) > aupr(made, data=unsaid) + 0.1


def test_one_knockout_gives_a_signed_arrow_that_every_resample_may_hold():
    values = 0.2 * noise(30, 30) - 4 * np.eye(30)
    values[5, 0] += 3
    data = frame(values)
    sheet = pd.DataFrame({"sample": data.columns, "perturbed": data.index})
    top = genewire.infer(data, samples=sheet, **QUICK).edges.iloc[0]
    assert (top["source"], top["target"]) == ("gene000", "gene005")
    assert min(top["confidence"], top["direction"]) > 0.7
    assert top["weight"] < 0 < top["support_perturbation"] - 0.3


def test_two_regulators_of_one_gene_are_not_linked_and_each_member_says_so():
    a, b, c = noise(3, 500)
    network = genewire.infer(frame([a, b, a + b + 0.5 * c], "ABC"), **QUICK)
    assert links(network.shown()) == pairs("AC", "BC")
    assert list(network.edges)[6:] == SAME_TIME
    assert (network.edges[SAME_TIME][:2] > 0.9).all(axis=None)
    assert network.edges[SAME_TIME].loc[2].round().tolist() == [0, 1, 1]
    assert links(network.markov.query("confidence > 0.9")) == pairs("AB", "AC", "BC")


def test_confidence_is_the_share_of_resamples_that_hold_the_link():
    network = genewire.infer(simulate(genes=15).data, **QUICK)
    held = network.fits[~network.fits["aside"]]
    for source, target, confidence in network.links.iloc[::5, :3].itertuples(index=False):
        ends = np.isin(held["source"], [source, target]) & np.isin(held["target"], [source, target])
        assert np.unique(held["fit"][ends]).size == ends.sum() == round(40 * confidence)


def test_a_time_course_gives_loops_long_lags_and_same_time_links():
    values = autoregression(with_edges(8, [(0, 1, 0.6), (1, 0, -0.6)]))
    values[3, :, 2:] += values[2, :, :-2]
    values[5] = values[4] + 0.3 * values[5]
    network = genewire.infer(course(values), lag=2, **QUICK)
    shown = network.shown(0.7)
    assert arrows(shown.query("lag == 1 and weight > 0")) == {(0, 1)}
    assert arrows(shown.query("lag == 1 and weight < 0")) == {(1, 0)}
    assert arrows(shown.query("lag == 2")) == {(2, 3)}
    assert links(shown.query("lag == 0")) == {frozenset(["g04", "g05"])}
    assert network.table("loops")["feedback"].tolist() == ["negative"]


def test_forbidden_edges_and_other_sources_than_the_regulators_never_appear():
    made = simulate("steady", genes=30, regulators=0.3, knockouts=30)
    regulators, (source, target) = made.data.companions.regulators, made.truth.iloc[0]
    edges = genewire.infer(made.data, forbidden=[(source, target)], **QUICK).edges
    both_ways = edges[edges["direction"] < 1].rename(
        columns={"source": "target", "target": "source"}
    )
    possible = pd.concat([edges, both_ways])
    assert set(possible["source"]) <= set(regulators)
    assert not ((possible["source"] == source) & (possible["target"] == target)).any()


@pytest.mark.parametrize(
    "settings",
    [
        {"model": "steady", "outliers": 0.02},
        {"model": "steady", "samples": 10, "knockouts": 20},
        {"model": "series", "series": 6, "response": "linear"},
    ],
)
def test_shuffled_data_shows_no_link_and_the_real_data_does(settings):
    data = simulate(genes=20, **settings).data
    shuffled = replace(data, values=np.random.default_rng(0).permuted(data.values, axis=1))
    assert genewire.infer(shuffled, resamples=40).shown().empty
    assert len(genewire.infer(data, resamples=40).shown()) >= 3


def test_thousands_of_samples_do_not_link_what_barely_goes_together():
    values = chain(20_000)
    values.loc["D"] += 0.04 * values.loc["A"]
    assert links(genewire.infer(values, **QUICK).shown()) == pairs("AB", "BC")


@pytest.mark.parametrize("settings", [{"model": "steady", "knockouts": 30}, {"model": "series"}])
def test_the_table_depends_on_neither_cores_nor_order_and_can_be_repeated(settings, tmp_path):
    data, options = simulate(genes=30, **settings).data, {"resamples": 12, "shuffles": 1}
    first = genewire.infer(data, jobs=1, **options)
    jumbled = replace(data, values=data.values[::-1], genes=data.genes[::-1])
    again = genewire.infer(jumbled, "consensus", jobs=3, **options, **first.record.options)
    pd.testing.assert_frame_equal(again.edges, first.edges, check_exact=True)
    first.save(tmp_path / "result.npz")
    pd.testing.assert_frame_equal(genewire.load(tmp_path / "result.npz").edges, first.edges)


def test_a_hub_gets_arrows_and_the_best_marker_of_a_hidden_factor_does_not():
    values = noise(1, 400) + np.r_[0.4, [1] * 9][:, None] * noise(10, 400, 1)
    marked = genewire.infer(frame(values), **QUICK).shown()
    values[0] = noise(1, 400)
    regulated = genewire.infer(frame(values), **QUICK).shown()
    assert (marked["direction"] >= 0.8).sum() <= 2 < 9 <= len(marked)
    assert regulated.query("direction >= 0.8")["source"].tolist() == ["gene000"] * 9
