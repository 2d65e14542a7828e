import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader
from scipy import stats

import genewire
from genewire.methods.bayes.parameters import discrete, elimination
from genewire.methods.bayes.parameters.consensus import acyclic_consensus
from genewire.simulate import simulate
from tests.support.data import chain


@pytest.fixture(scope="module")
def gaussian():
    return genewire.infer(chain(5000), resamples=0, tiers="A;B;C").model()


@pytest.fixture(scope="module")
def tables():
    return genewire.infer(
        simulate(model="discrete", genes=9, samples=2000, edges_per_gene=2).data, resamples=0
    ).model()


@pytest.fixture(scope="module")
def peer(tables):
    return BIFReader(string=tables.to_bif()).get_model()


def test_the_regression_recovers_the_simulation(gaussian):
    fitted = dict(gaussian.parameters("C").to_numpy())
    assert fitted == pytest.approx({"(intercept)": 0, "B": -1, "(residual sd)": 0.7}, abs=0.04)


def test_observing_moves_causes_and_setting_does_not(gaussian):
    seen, forced = (
        gaussian.what_if(**{verb: {"B": 2}}).set_index("gene")["after"]
        for verb in ("observe", "set")
    )
    assert dict(seen) == pytest.approx({"A": 2 / 1.49, "B": 2, "C": -2}, abs=0.07)
    assert dict(forced) == pytest.approx({"B": 2, "C": -2}, abs=0.07)
    assert gaussian.distribution("C", set={"A": 1}) == pytest.approx(
        {"mean": -1, "sd": 0.99}, abs=0.05
    )
    assert gaussian.distribution("A", observe={"B": 0})["sd"] == pytest.approx(
        math.sqrt(0.49 / 1.49), abs=0.03
    )


@pytest.mark.parametrize("genes", ["ABC", "AC", "B"])
def test_the_density_is_that_of_the_joint_normal(gaussian, genes):
    covariance = pd.DataFrame(
        [[1, 1, -1], [1, 1.49, -1.49], [-1, -1.49, 1.98]], list("ABC"), list("ABC")
    )
    values = dict(zip(genes, [0.3, 0.5, -0.2], strict=False))
    expected = stats.multivariate_normal(cov=covariance.loc[list(genes), list(genes)]).logpdf(
        list(values.values())
    )
    assert gaussian.probability(values).log_value == pytest.approx(expected, abs=0.06)


def test_pgmpy_reads_the_bif_back(tables, peer):
    assert peer.check_model()
    assert set(peer.edges) == set(tables.edges)
    gene = max(peer, key=peer.in_degree)
    for row in tables.parameters(gene).to_dict("records"):
        given = {parent: row[parent] for parent in peer.pred[gene]}
        assert peer.get_cpds(gene).get_value(**given, **{gene: "1"}) == pytest.approx(row["P(1)"])


def test_tables_are_the_counts_with_a_little_prior(tables):
    parent, child = tables.edges[0]
    values = tables.data.to_frame().T
    observed = ((values[parent] == 0) & (values[child] == 1)).mean()
    assert tables.probability({parent: 0, child: 1}).value == pytest.approx(observed, abs=0.02)


@pytest.mark.parametrize("exact", [True, False])
def test_discrete_answers_agree_with_pgmpy(tables, peer, exact, monkeypatch):
    if not exact:
        monkeypatch.setattr(elimination, "_MOST_CELLS", 0)
        monkeypatch.setattr(discrete, "_MOST_EXACT_STEPS", 0)
    first, *_, middle, _, last = nx.lexicographical_topological_sort(peer)
    for cut in (False, True):
        reference = VariableElimination(peer.do([middle]) if cut else peer)
        question = {"observe": {last: 2}} | (
            {"set": {middle: 0}} if cut else {"observe": {last: 2, middle: 0}}
        )
        changes = tables.what_if(**question).set_index("gene")
        for gene in set(changes.index) - {middle, last}:
            expected = reference.query([gene], {last: "2", middle: "0"}, show_progress=False).values
            answer = tables.distribution(gene, **question)
            error = answer.pop("error")
            np.testing.assert_allclose(list(answer.values()), expected, atol=1e-9 + 4 * error)
            assert changes.at[gene, "after"] == pytest.approx(
                expected @ [0, 1, 2], abs=1e-9 + 4 * changes.at[gene, "error"]
            )
        assert (changes["error"] == 0).all() == exact
    joint = VariableElimination(peer).query([first, last], show_progress=False)
    estimate = tables.probability({first: 1, last: 2})
    assert estimate.value == pytest.approx(
        joint.get_value(**{first: "1", last: "2"}), abs=1e-9 + 4 * estimate.error
    )


def test_a_gaussian_network_with_awkward_names_exports_as_bif(tmp_path):
    data = chain().set_axis(["HLA-A", "l(2)gl", "l_2_gl", "a b;{c}"])
    genewire.infer(data, resamples=0).save(tmp_path / "model.bif")
    model = BIFReader(str(tmp_path / "model.bif")).get_model()
    assert model.check_model()
    assert set(model) == {"HLA-A", "l_2_gl_", "l_2_gl", "a_b__c_"}


def test_the_consensus_breaks_cycles_and_invents_no_collider():
    def parents(*rows):
        return acyclic_consensus(
            pd.DataFrame(rows, columns=["source", "target", "direction"]), 4, 3
        ).parents

    assert parents((0, 1, 1.0), (1, 2, 1.0), (2, 0, 1.0)) == [[], [0], [1, 0], []]
    assert max(map(len, parents((0, 1, 0.5), (2, 1, 0.5), (3, 1, 0.5)))) == 1
    assert parents((0, 1, 0.7), (1, 2, 0.7), (2, 3, 0.7)) == [[], [0], [1], [2]]
    assert parents((0, 1, 0.9), (2, 1, 0.6)) == [[], [0], [1], []]


def test_bad_questions_are_refused(gaussian, tables):
    with pytest.raises(genewire.OptionError, match="Give a number, low or high"):
        gaussian.what_if(set={"A": "lots"})
    with pytest.raises(genewire.OptionError, match="both observed and set"):
        gaussian.what_if(set={"A": 1}, observe={"a": 1})
    with pytest.raises(genewire.OptionError, match="Choose from 0, 1, 2"):
        tables.probability({"G1": 7})
