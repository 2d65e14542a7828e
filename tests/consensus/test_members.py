"""Each member against a plain version."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import genewire
from genewire.analysis import plan_analysis
from genewire.arrays import standardised
from genewire.methods.bayes.space import required_families
from genewire.methods.consensus.density import correlation_weight, ridge_errors, sparse_errors
from genewire.methods.consensus.responses import Responses
from genewire.methods.consensus.sampler import sample_parents
from genewire.methods.consensus.scores import tamed
from genewire.simulate import simulate
from tests.bayes.reference import fitter_for
from tests.support.data import frame, noise


def analysis(data, **options):
    return plan_analysis(genewire.read(data, samples=options.pop("samples", None)), "auto", options)


def sampled(values, hub_of, sweeps, odds=0.3, temper=0.7):
    fitter, rng = fitter_for(frame(values), sparsity=0, max_parents=9)[1], np.random.default_rng(0)
    everyone = np.ones(values.shape[1], np.int64)
    space = fitter.space(everyone, rng)
    prior = np.full(space.allowed.shape, odds)
    score, families = fitter.score(everyone, space), required_families(space)
    return sample_parents(score, space, families, prior, temper, sweeps, hub_of, rng)


def test_the_sampler_agrees_with_weighing_every_set_of_parents():
    values = noise(5, 40)
    values[0] += 0.4 * values[1] + 0.3 * values[2]
    values[3] += values[1]
    found = sampled(values, np.full(5, -1), 20_000)[0][0, 1:]
    sets, weights = np.array(list(itertools.product([False, True], repeat=4))), []
    for chosen in sets:
        design = np.c_[np.ones(40), values[1:][chosen].T]
        left = np.linalg.lstsq(design, values[0])[1][0]
        bic = -20 * np.log(left) - chosen.sum() / 2 * np.log(40)
        weights.append(np.exp(0.7 * bic) * 0.3 ** chosen.sum())
    assert found == pytest.approx(weights @ sets / sum(weights), abs=0.01)


def test_the_sampler_tells_a_network_of_hubs_from_an_even_one():
    made = (simulate("steady", genes=60, samples=300, hubs=hubs) for hubs in (True, False))
    hubs, even = (sampled(one.data.values, np.arange(60), 60, odds=0.03)[1] for one in made)
    assert hubs < 3 < even


@pytest.mark.parametrize(("genes", "samples"), [(8, 400), (60, 20)])
def test_adjusted_correlation_follows_its_formula(genes, samples):
    planned = analysis(frame(noise(genes, samples) + 2 * noise(1, samples, 1)))
    member = planned.method.fitter(planned.data, planned.options).same_time.correlation
    found = member.vote(np.ones(samples, np.int64), np.random.default_rng(0))[1]
    precision = np.linalg.inv(np.corrcoef(member.data.values) + member.ridge * np.eye(genes))
    diagonal, ends = precision.diagonal(), (member.pairs.first, member.pairs.second)
    scale = np.sqrt(diagonal * (1 - member.ridge * diagonal))
    leverage = 1 - member.ridge * diagonal
    scale /= np.sqrt(np.maximum(leverage, 1 - leverage))
    assert found == pytest.approx((-precision / np.outer(scale, scale))[ends])
    if samples > genes:
        plain = np.linalg.inv(np.corrcoef(member.data.values))
        partial = -plain / np.sqrt(np.outer(plain.diagonal(), plain.diagonal()))
        assert found == pytest.approx(partial[ends], abs=0.01)


def test_taming_keeps_order_and_ties_and_bounds_an_outlier():
    values = noise(2, 100).round(1)
    values[0, 0] = 1000
    result = tamed(values)
    assert np.array_equal(stats.rankdata(result, axis=1), stats.rankdata(values, axis=1))
    assert result[0, 0] < 3.5
    assert result[1] == pytest.approx(standardised(values)[1], abs=0.5)


def test_held_out_errors_agree_with_plain_regressions():
    values, held = noise(12, 40), np.arange(40) % 4 == 0
    values[0] += 3 * values[1] - 2 * values[2]
    fitted, unseen, first = values[:, ~held], values[:, held], np.array([0])
    slopes = np.linalg.lstsq(fitted[1:3].T, fitted[0])[0]
    errors = sparse_errors(values, held, first, np.ones(12, bool))
    assert errors[1] == pytest.approx(((unseen[0] - slopes @ unseen[1:3]) ** 2).sum())
    ridge = (fitted**2).sum() / 12
    slopes = np.linalg.solve(fitted[1:] @ fitted[1:].T + ridge * np.eye(11), fitted[1:] @ fitted[0])
    expected = ((unseen[0] - slopes @ unseen[1:]) ** 2).sum()
    assert ridge_errors(values, held, first)[2] == pytest.approx(expected)


def test_correlation_gains_weight_where_hidden_factors_move_everything():
    sparse = simulate(genes=300, samples=100).data
    modules = frame(noise(300, 12) @ noise(12, 100, 1) + noise(300, 100, 2))
    assert correlation_weight(analysis(sparse).data) == 0.2
    assert correlation_weight(analysis(modules).data) == 0.9


def test_a_response_is_measured_against_the_usual_spread():
    values = noise(4, 41)
    values[:2, 0] = -8, 6
    values[2, 1] = 0  # said to be knocked out, but unmoved and never repeated
    data = frame(values, "ABCD")
    sheet = pd.DataFrame({"sample": data.columns, "perturbed": ["A", "C"] + [""] * 39})
    responses = Responses(analysis(data, samples=sheet).data)
    expected = stats.norm.ppf(stats.ttest_ind(values[1, :1], values[1, 1:]).pvalue / 2)
    assert responses.whole[responses.row[0], 1] == pytest.approx(expected / 1.05**0.5, rel=0.01)
    assert responses.row.tolist() == [0, -1, -1, -1]


@pytest.mark.parametrize("levels", [[-4] * 6, [-4, 4] * 3])
def test_replicates_and_opposite_treatments_do_not_hide_their_own_response(levels):
    values = 0.2 * noise(3, 12)
    values[:2, :6] += levels
    data = frame(values, "ABC")
    sheet = pd.DataFrame({"sample": data.columns, "perturbed": ["A"] * 6 + [""] * 6})
    scores = Responses(analysis(data, samples=sheet).data).whole[0]
    assert scores[1] > 5 > 2.5 * abs(scores[2])
