import numpy as np
import pandas as pd
import pytest
from numba import njit
from pgmpy.structure_score import BDeu, BICGauss

from genewire.compiled import vector_log
from genewire.methods.bayes.scores import evaluate, local_scores
from genewire.methods.bayes.space import required_families
from genewire.simulate import simulate
from tests.bayes.reference import fitter_for, local_score
from tests.support.data import frame

PARENTS = [[], [0], [0, 1], [0, 1, 2], [1, 3], [4]]


@njit
def evaluated(score, space, child, slots):
    gains = np.empty(space.allowed.shape[1])
    return evaluate(score, space, child, slots, slots.size, child >= 0, gains), gains


@njit
def logs(values):
    return np.array([vector_log(value) for value in values])


def our_scores(fitter):
    weights = np.ones(fitter.values.shape[1], np.int64)
    space = fitter.space(weights, np.random.default_rng(0))
    families = required_families(space)
    for child, parents in enumerate(PARENTS):
        families.slots[child, : len(parents)], families.sizes[child] = parents, len(parents)
    return local_scores(fitter.score(weights, space), space, families)


def peer_scores(scorer, genes):
    return [
        scorer.local_score(genes[c], tuple(genes[p] for p in own)) for c, own in enumerate(PARENTS)
    ]


def test_bic_agrees_with_pgmpy():
    data, fitter = fitter_for(simulate(genes=6, samples=80).data, sparsity=0)
    table = pd.DataFrame(fitter.values.T, columns=data.genes)
    np.testing.assert_allclose(
        our_scores(fitter), peer_scores(BICGauss(table), data.genes), atol=1e-6
    )


def test_bdeu_agrees_with_pgmpy_for_any_numbers_of_states():
    rng = np.random.default_rng(0)
    states = frame([rng.integers(size, size=90) for size in (2, 3, 7, 4, 2, 11)])
    data, fitter = fitter_for(states, sparsity=0, max_parents=3)
    scorer = BDeu(data.to_frame().T.astype(int), equivalent_sample_size=1)
    np.testing.assert_allclose(our_scores(fitter), peer_scores(scorer, data.genes), atol=1e-6)


@pytest.mark.parametrize("candidates", [0, 5])
@pytest.mark.parametrize("knockouts", [0, 25])
@pytest.mark.parametrize(
    "options",
    [
        {"score": "bic"},
        {"score": "bge"},
        {"quantize": "quantile"},
        {"quantize": "threshold", "levels": 2},
    ],
)
def test_every_gain_is_a_difference_of_plain_scores(options, knockouts, candidates):
    made = simulate(genes=9, samples=70, knockouts=knockouts, seed=2)
    _, fitter = fitter_for(made.data, sparsity=0, max_parents=4, candidates=candidates, **options)
    rng = np.random.default_rng(0)
    weights = np.bincount(rng.integers(70, size=70), minlength=70)
    space = fitter.space(weights, rng)
    score = fitter.score(weights, space)
    for child in range(9):
        genes, open_slots = (
            space.candidates[child if candidates else 0],
            np.flatnonzero(space.allowed[child]),
        )
        slots = rng.permutation(open_slots)[: child % 4]
        local, gains = evaluated(score, space, child, slots)
        parents = set(genes[slots])
        assert local == pytest.approx(local_score(fitter, weights, child, list(parents)), abs=1e-6)
        changed = [
            local_score(fitter, weights, child, list(parents ^ {genes[slot]}))
            for slot in open_slots
        ]
        np.testing.assert_allclose(local + gains[open_slots], changed, atol=1e-6)
        assert np.isneginf(gains[~space.allowed[child]]).all()


def test_joint_tables_of_many_genes_give_the_same_gains():
    _, fitter = fitter_for(simulate(genes=110, samples=130).data, sparsity=0, quantize="interval")
    rng = np.random.default_rng(0)
    weights = np.bincount(rng.integers(130, size=130), minlength=130)
    space = fitter.space(weights, rng)
    score = fitter.score(weights, space)
    assert score.tables.most_joint
    for k in range(4):
        local, gains = evaluated(score, space, 5, np.arange(k))
        expected = [local_score(fitter, weights, 5, [*range(k), gene]) for gene in range(6, 110)]
        np.testing.assert_allclose(local + gains[6:], expected, atol=1e-6)


def test_counts_do_not_wrap_round_with_very_many_samples():
    _, fitter = fitter_for(simulate(model="discrete", genes=3, samples=20).data, sparsity=0)
    weights = np.full(20, 9000)
    space = fitter.space(weights, np.random.default_rng(0))
    local, gains = evaluated(fitter.score(weights, space), space, 0, np.array([1]))
    assert local + gains[2] == pytest.approx(local_score(fitter, weights, 0, [1, 2]), abs=1e-4)


def test_vector_log_agrees_with_numpy():
    values = np.geomspace(1e-300, 1e300, 10_001)
    np.testing.assert_allclose(logs(values), np.log(values), rtol=1e-13, atol=1e-13)
