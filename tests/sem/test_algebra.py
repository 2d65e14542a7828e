"""The kernels against plain NumPy."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from numba import njit
from scipy import integrate, optimize

from genewire.analysis import plan_analysis
from genewire.methods.sem import algebra, descent, gibbs, instruments, joint
from genewire.methods.sem.blocks import as_entries, blocks_of, projected, ridge
from genewire.methods.sem.condition import stacked
from genewire.methods.sem.samplers import prior_of
from genewire.methods.sem.stepwise import edge_cost
from genewire.methods.sem.study import Study
from genewire.simulate.sem import simulate_sem


def conditions_of(data, **options):
    analysis = plan_analysis(data, "stepwise-sem", options)
    study = Study(analysis.data, analysis.options, joint=len(analysis.data.conditions) == 2)
    return study.conditions(np.ones(len(data.samples), np.int64))


def simulated(**settings):
    usual = {"genes": 8, "samples": 120, "cyclic": True, "edges_per_gene": 1.5, "noise": 0.3}
    return conditions_of(simulate_sem(**usual | settings).data)


def off(markers, values):
    return values - np.linalg.lstsq(markers.T, values.T)[0].T @ markers


def test_the_ridge_start_of_few_samples_is_each_genes_own_regression():
    (condition,) = simulated(genes=40, samples=15)
    gram, explained = condition.moments.gram[0], condition.moments.explained[0]
    penalised = gram + np.diag(0.01 * gram.diagonal() + 1e-5)
    for gene, row in enumerate(condition._ridge()):
        scatter, others = penalised - explained[gene].T @ explained[gene], np.arange(40) != gene
        expected = np.linalg.solve(scatter[others][:, others], scatter[others, gene])
        np.testing.assert_allclose(row[others], expected, atol=1e-8)


def plain_residuals(condition, weights):
    left = condition.expression - weights @ condition.expression
    own = condition.markers[condition.rules.own]
    return np.array([(off(x, row) ** 2).sum() for x, row in zip(own, left, strict=True)])


def plain_likelihood(conditions, weights):
    return sum(
        c.freedom
        * (np.linalg.slogdet(np.eye(len(b)) - b)[1] - np.log(plain_residuals(c, b)).sum() / 2)
        for c, b in zip(conditions, weights, strict=True)
    )


def test_the_likelihood():
    conditions = simulated(conditions=2)
    weights = np.random.default_rng(0).normal(0, 0.3, (2, 8, 8)) * (1 - np.eye(8))
    found = algebra.log_likelihood(stacked(conditions), np.eye(8) - weights)
    assert found == pytest.approx(plain_likelihood(conditions, weights), rel=1e-6)


@njit
def replace_row(model, members, entries, t):
    algebra.column(model, algebra.ZERO, members[0], t)
    algebra.set_row(model, algebra.ZERO, members, entries, members.size, t)
    algebra.column(model, algebra.ZERO, members[1], t)


def test_the_inverse_follows_changes_of_rows():
    rng, model, t = np.random.default_rng(0), algebra.Model.of(np.zeros((1, 9, 9))), np.zeros(9)
    for _ in range(50):
        members = rng.permutation(9)[:4].copy()
        replace_row(model, members, np.r_[1, rng.normal(0, 0.4, 3)], t)
        np.testing.assert_allclose(t, np.linalg.inv(model.rows[0])[:, members[1]], atol=1e-9)


def best_with(conditions, weights, gene, parents):
    def loss(row):
        trial = weights.copy()
        trial[0, gene] = 0
        trial[0, gene, parents] = row
        return -plain_likelihood(conditions, trial)

    start = weights[0, gene, parents]
    return -(optimize.minimize(loss, start).fun if parents else loss(start))


def test_no_single_step_improves_on_the_stepwise_search():
    conditions = simulated(genes=5)
    weights, cost = conditions[0].stepwise[None], edge_cost(5, conditions[0].freedom)
    reached = plain_likelihood(conditions, weights)
    for gene, other in itertools.permutations(range(5), 2):
        parents = set(np.flatnonzero(weights[0, gene]))
        assert best_with(conditions, weights, gene, list(parents)) < reached + 0.01
        gain = 2 * (best_with(conditions, weights, gene, list(parents ^ {other})) - reached)
        assert gain < (-cost if other in parents else cost)


def test_a_refit_reaches_the_likeliest_shared_and_separate_weights():
    conditions = simulated(genes=5, conditions=2, changed=0.3)
    moments, separate = stacked(conditions), np.array([c.stepwise for c in conditions])
    costs = joint.state_costs(moments, 1.0)
    found = joint.search_jointly(moments, separate, costs, 4)
    assert (found[0] == found[1])[found[0] != 0].any()
    assert ((found[0] == 0) != (found[1] == 0)).any()
    free, places = np.unique(found[found != 0], return_inverse=True)

    def loss(values):
        weights = np.zeros_like(found)
        weights[found != 0] = values[places]
        return -plain_likelihood(conditions, weights)

    refitted, score = joint.refit(moments, 0.7 * found, costs)
    best = -optimize.minimize(loss, free).fun
    assert plain_likelihood(conditions, refitted) == pytest.approx(best, abs=0.05)
    assert score == pytest.approx(2 * best - joint.penalty(found, costs), abs=0.1)


def test_the_entry_update_is_the_optimum():
    rng, grid = np.random.default_rng(0), np.r_[np.linspace(-12, 12, 240_001), 0]
    for _ in range(40):
        c, mean = rng.normal(size=2) * [rng.random() < 0.8, 1]
        n, c0, s, penalty = 30.0, 1 + 0.2 * c, rng.uniform(10, 100), rng.uniform(0, 40)
        values = n * np.log(np.abs(c0 - c * grid)) - s / 2 * (grid - mean) ** 2
        with np.errstate(all="ignore"):
            found = descent.best_entry.py_func(n, c, c0, s, mean, penalty)
        assert found == pytest.approx(grid[np.argmax(values - penalty * np.abs(grid))], abs=1e-3)


@pytest.mark.parametrize("kind", [descent.LINEARISED, descent.CONVEX, descent.SPLIT])
def test_no_nearby_point_improves_on_a_penalised_fit(kind):
    conditions = simulated(genes=5, conditions=2, changed=0.3)
    blocks = blocks_of(conditions, 4)
    start = ridge(projected(conditions, blocks), blocks)
    penalties = descent.Penalties(np.full((5, 5), 8.0), np.full((5, 5), 5.0), np.full(5, 0.2))
    entries, model = as_entries(start), algebra.Model.of(blocks.dense(start))
    for _ in range(10):
        descent.descend(blocks, penalties, kind, model, entries)

    def loss(b):
        size = np.abs(b[0] + b[1] if kind == descent.SPLIT else b).sum()
        cost = 8 * size + 5 * np.abs(b[0] - b[1]).sum()
        if kind == descent.LINEARISED:
            return cost - plain_likelihood(conditions, b)
        return cost + sum(map(plain_residuals, conditions, b)).sum() / 0.4

    found = blocks.dense(-entries[..., 1:])
    reached = loss(found)
    for (target, source), move in itertools.product(
        itertools.permutations(range(5), 2), [(1, 0), (0, 1), (1, 1), (1, -1)]
    ):
        for length in (0.02, -0.02):
            trial = found.copy()
            trial[:, target, source] += length * np.array(move)
            assert loss(trial) > reached - 1e-3


def test_the_instrument_test_is_two_stage_least_squares():
    (condition,) = simulated()
    weights, genes, markers = condition.stepwise, condition.expression, condition.markers
    found, errors = instruments.estimate(condition, weights, weights != 0, 0.0)
    left, own = genes - weights @ genes, markers[condition.rules.own[:, 0]]
    effects = np.linalg.inv(np.eye(8) - weights) * (left * own).sum(axis=1) / (own**2).sum(axis=1)
    for target in np.flatnonzero(weights.any(axis=1)):
        parents = np.flatnonzero(weights[target])
        apart = ~condition.rules.linked[target, condition.rules.own[:, 0]]
        z, w, y = (
            off(own[[target]], part)
            for part in ((effects * apart)[parents] @ own, genes[parents], genes[target])
        )
        inverse = np.linalg.inv(z @ w.T)
        b = inverse @ z @ y
        noise = ((y - b @ w) ** 2).sum() / (condition.freedom - 1 - parents.size)
        np.testing.assert_allclose(found[target, parents], b, rtol=1e-6)
        expected = np.sqrt(noise * (inverse @ z @ z.T @ inverse.T).diagonal())
        np.testing.assert_allclose(errors[target, parents], expected, rtol=1e-6)


def neg_density(x, rate):
    """x is Laplace with rate sqrt(2 psi), and psi = r^2 / 2 is Gamma(1/2, rate)."""
    sizes = np.r_[0, np.geomspace(1e-3, 100, 300)]
    density = [
        integrate.quad(lambda r, x: r * np.exp(-r * x - rate * r * r / 2), 0, np.inf, (size,))[0]
        for size in sizes
    ]
    return np.interp(np.abs(x), sizes, density)


@pytest.mark.parametrize("n_conditions", [1, 2])
def test_the_posterior_of_a_three_gene_cycle_agrees_with_integration(n_conditions):
    made = simulate_sem(genes=3, samples=40, edges_per_gene=0, noise=1, conditions=n_conditions)
    cycle = np.roll(np.diag([0.8, -0.7, 0.9]), 1, axis=1)
    data = replace(made.data, values=np.linalg.solve(np.eye(3) - cycle, made.data.values))
    conditions = conditions_of(data)
    whole = blocks_of(conditions, 2)
    kept = np.array([[0, 1], [0, 2], [0, 1]])
    blocks = whole._replace(
        members=np.take_along_axis(whole.members, kept, axis=1),
        open=np.ones((3, 2)),
        scatter=np.array(
            [[s[np.ix_(k, k)] for s, k in zip(part, kept, strict=True)] for part in whole.scatter]
        ),
    )
    assert blocks.members.tolist() == [[0, 1], [1, 2], [2, 0]]
    start = np.zeros((n_conditions, 3, 1))
    contrasts = [[1.0]] if n_conditions == 1 else [[1, 0], [0, 1], [1, -1]]
    prior = prior_of(contrasts, conditions, blocks, start)._replace(rate=0.5)
    chain = gibbs.run_chain(blocks, prior, start, 20_000, np.random.default_rng(0))
    draws = np.array(list(chain))[100:, ..., 0]

    # Integration by importance sampling, with the noise integrated out in closed form.
    spread = 1.6 * draws.std(axis=0)
    normal = np.random.default_rng(1).normal(size=(400_000, n_conditions, 3))
    b = draws.mean(axis=0) + spread * normal
    s = blocks.scatter
    residuals = s[..., 0, 0] - 2 * b * s[..., 0, 1] + b**2 * s[..., 1, 1]
    log = np.log(np.maximum(1 - b.prod(axis=2), 1e-300)) @ blocks.samples
    log += (normal**2 / 2 - blocks.samples[:, None] / 2 * np.log(residuals)).sum(axis=(1, 2))
    log += np.log(neg_density(prior.contrasts @ b / prior.scales[:, 0], 0.5)).sum(axis=(1, 2))
    mass = np.exp(log - log.max())
    mean = np.average(b, axis=0, weights=mass)
    deviation = np.sqrt(np.average((b - mean) ** 2, axis=0, weights=mass))
    assert (np.abs(draws.mean(axis=0) - mean) < 0.06 * deviation).all()
    np.testing.assert_allclose(draws.std(axis=0), deviation, rtol=0.04)
