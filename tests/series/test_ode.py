import numpy as np
import pandas as pd
import pytest
from scipy.linalg import expm

import genewire
from genewire.analysis import plan_analysis
from tests.support.series import arrows, course, with_edges

EDGES = [(0, 1, 0.5), (1, 2, -0.5), (2, 0, 0.4), (3, 4, 0.6)]
RATES = with_edges(6, EDGES, own=-0.4)
TIMES = np.array([0, 0.5, 1, 1.5, 2, 3, 4, 5, 6.5])
QUICK = {"resamples": 30, "shuffles": 0}


def solutions(series=12):
    rng = np.random.default_rng(0)
    starts = rng.normal(size=(6, series))
    exact = np.stack([expm(RATES * time) @ starts for time in TIMES], axis=2)
    return exact, exact + rng.normal(0, 0.01, exact.shape)


@pytest.fixture(scope="module")
def network():
    return genewire.infer(course(solutions()[1], TIMES), "ode", **QUICK)


def test_the_equations_are_found_from_uneven_steps(network):
    shown = network.shown()
    assert arrows(shown) == {edge[:2] for edge in EDGES}
    assert arrows(shown[shown["weight"] < 0]) == {(1, 2)}
    assert network.table("loops")["feedback"].tolist() == ["negative"]


def test_running_forward_follows_the_exact_solution(network):
    for gene in range(6):
        fitted = network.system().curve(f"g0{gene}")["fitted"].to_numpy()
        assert np.abs(fitted - solutions()[0][gene].ravel()).max() < 0.12


def test_a_knockout_agrees_with_the_true_system(network):
    table = network.system().knockout("g00", level=-1, series="RUN03")
    assert set(table["gene"]) == {"g00", "g01", "g02"}
    held, start = RATES * (np.arange(6) > 0)[:, None], np.r_[-1, solutions()[0][1:, 3, 0]]
    expected = np.array([expm(held * time) @ start for time in TIMES])
    for gene in range(3):
        simulated = table[table["gene"] == f"g0{gene}"]["knockout"].to_numpy()
        assert simulated == pytest.approx(expected[:, gene], abs=0.15)
    with pytest.raises(genewire.OptionError, match='no series "x"'):
        network.system().knockout("g00", series="x")
    with pytest.raises(genewire.OptionError, match="Give a number"):
        network.system().knockout("g00", level="low")


def test_perturbed_steady_states_are_equations_too():
    data = course(solutions(2)[1], TIMES)
    table, rows = data.to_frame(), pd.DataFrame(data.companions.samples)
    for gene in range(6):
        pushed = np.linalg.solve(RATES, np.eye(6)[gene])
        table[f"ko{gene}"] = pushed
        rows.loc[len(rows), ["sample", "perturbed"]] = f"ko{gene}", f"g0{gene}"
    analysis = plan_analysis(genewire.read(table, samples=rows), "ode", {})
    regression = analysis.method.fitter(analysis.data, analysis.options).linear.regression
    assert regression.equations.arrival.size == 16 + 6
    assert not regression.equations.response[16:].count_nonzero()
    counted = regression.clamps.free[regression.clamps.row]
    assert (~counted).sum(axis=1).tolist() == [1] * 6


def test_other_results_say_that_they_have_no_equations():
    network = genewire.infer(course(solutions()[1], TIMES), "correlation", **QUICK)
    for ask in (network.system, network.courses, network.model, lambda: network.markov):
        with pytest.raises(genewire.OptionError, match="of the method correlation, has no"):
            ask()
