import numpy as np
import pandas as pd
import pytest

import genewire
from genewire.methods.bayes.quantize import cut_points
from tests.bayes.reference import fitter_for
from tests.support.data import chain, frame, links, noise, pairs

QUICK = {"resamples": 30, "shuffles": 0}


def arrows(network):
    return {
        a + b
        for a, b, direction in network.shown()[["source", "target", "direction"]].to_numpy()
        if direction > 0.9
    }


def test_a_chain_has_no_direction_and_a_collider_has():
    shown = genewire.infer(chain(), **QUICK).shown()
    assert links(shown) == pairs("AB", "BC")
    assert (shown["direction"] < 0.6).all()
    a, b, c = noise(3, 300)
    assert arrows(genewire.infer(frame([a, b, a + b + c], "ABC"), **QUICK)) == {"AC", "BC"}


@pytest.mark.parametrize("score", ["bic", "bge", "bdeu"])
@pytest.mark.parametrize("cause", ["A", "B"])
def test_interventions_decide_direction(score, cause):
    first, second, other = noise(3, 600)
    first[:150] -= 2
    second = first + 0.5 * second
    second[150:300] = other[150:300] - 2
    effect = {"A": "B", "B": "A"}[cause]
    data = frame([first, second], [cause, effect])
    sheet = pd.DataFrame(
        {"sample": data.columns, "Perturbed": [cause] * 150 + [effect.lower()] * 150 + [""] * 300}
    )
    assert arrows(genewire.infer(data, score=score, **QUICK)) == set()
    assert arrows(genewire.infer(data, samples=sheet, score=score, **QUICK)) == {cause + effect}


@pytest.mark.parametrize(
    ("knowledge", "expected"),
    [
        ({"tiers": "C; B; A"}, {"CB", "BA"}),
        ({"tiers": [["A"], ["B"]]}, {"AB", "BC"}),
        ({"regulators": ["B"]}, {"BA", "BC"}),
        ({"forbidden": "B->A"}, {"AB", "BC"}),
        ({"required": [("C", "B")]}, {"CB", "BA"}),
    ],
)
def test_knowledge_directs_edges_and_what_follows_from_them(knowledge, expected):
    assert arrows(genewire.infer(chain(), **knowledge, **QUICK)) == expected


def test_a_required_edge_is_shown_and_marked_and_plays_no_part_in_chance():
    network = genewire.infer(frame(noise(5, 40), "ABCDE"), required="A->B", resamples=30)
    assert network.threshold is None
    assert network.shown()[["source", "target", "confidence", "required"]].to_numpy().tolist() == [
        ["A", "B", 1, True]
    ]


@pytest.mark.parametrize(
    ("knowledge", "message"),
    [
        (
            {"required": "A->B, B->C, C->A"},
            "cycle: (A -> B -> C -> A|B -> C -> A -> B|C -> A -> B -> C)",
        ),
        ({"required": "A->A"}, "cycle: A -> A"),
        ({"required": "A->B", "forbidden": "A->B"}, "both required and forbidden"),
        ({"required": "B->A", "tiers": "A;B"}, r"cycle: B -> A is required, but A \(tier 1\)"),
        ({"required": "A->B", "regulators": ["C"]}, "A is not a regulator"),
        ({"required": "A->C, B->C", "max_parents": 1}, "C has 2 required parents"),
        ({"required": "A->Z"}, '"Z" is not among'),
        ({"required": "A B"}, "A->B"),
        ({"tiers": "A;A"}, "two tiers"),
        ({"score": "bic", "quantize": "mean"}, "uses no levels"),
        ({"quantize": "none"}, "to be taken as states"),
    ],
)
def test_contradictions_are_refused_by_name(knowledge, message):
    with pytest.raises(genewire.OptionError, match=message):
        genewire.infer(chain(), **knowledge)


@pytest.mark.parametrize(
    ("how", "levels", "expected"),
    [
        ("quantile", 3, [0, 0, 1, 1, 2, 2]),
        ("quantile", 2, [0, 0, 0, 1, 1, 1]),
        ("interval", 3, [0, 0, 0, 0, 0, 2]),
        ("interval", 2, [0, 0, 0, 0, 0, 1]),
        ("mean", 3, [0, 0, 1, 1, 1, 2]),
        ("mean", 2, [0, 0, 0, 0, 0, 1]),
        ("threshold", 3, [0, 1, 1, 1, 2, 2]),
        ("threshold", 2, [0, 0, 0, 0, 1, 1]),
    ],
)
def test_cut_points(how, levels, expected):
    values = np.array([[-0.6, -0.5, 0.1, 0.5, 0.6, 6.0]])
    assert (cut_points(values, how, levels) < values.T).sum(axis=1).tolist() == expected


def test_ties_share_a_level_and_discrete_data_keeps_its_states():
    ties = np.array([[1.5, 2.5, 2.5, 2.5, 2.5, 2.5]])
    assert (cut_points(ties, "quantile", 2) < ties.T).sum(axis=1).tolist() == [0, 1, 1, 1, 1, 1]
    states = np.random.default_rng(0).integers([[2], [9], [40]], size=(3, 900))
    assert fitter_for(frame(states[:2]), quantize="quantile")[1].quantized[1].tolist() == [2, 9]
    assert fitter_for(frame(states), quantize="none")[1].quantized[1].tolist() == [2, 9, 40]
