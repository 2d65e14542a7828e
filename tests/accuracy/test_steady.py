import networkx as nx
import numpy as np
import pytest

import genewire
from genewire.simulate import simulate
from genewire.simulate.wiring import damped, distinct_edges


@pytest.mark.parametrize("response", ["linear", "saturating"])
@pytest.mark.parametrize("kind", ["knockouts", "knockdowns"])
def test_a_perturbation_moves_exactly_the_genes_downstream(response, kind):
    quiet = {"noise": 0, "background": 0, "samples": 1, kind: 20}
    made = simulate("steady", genes=20, regulators=0.6, hubs=False, response=response, **quiet)
    graph = nx.DiGraph(made.truth.to_numpy().tolist())
    assert not nx.is_directed_acyclic_graph(graph)
    table = made.data.to_frame().set_axis(made.data.companions.samples["perturbed"], axis=1)
    leaf = next(gene for gene in graph if not graph.out_degree(gene))
    for gene in set(graph) - {leaf}:
        change = (table[gene] - table[leaf]).drop(leaf)
        assert set(change.index[change != 0]) == ({gene} | nx.descendants(graph, gene)) - {leaf}
        assert change[gene] < 0


def test_only_linear_responses_are_sums_of_the_regulators():
    def misfit(response):
        quiet = {"noise": 0, "background": 0, "samples": 1, "knockouts": 30}
        made = simulate("steady", genes=30, hubs=False, response=response, **quiet)
        table, acted_on = made.data.to_frame(), np.array(made.data.companions.samples["perturbed"])
        worst = 0
        for gene, edges in made.truth.groupby("target"):
            free = table.loc[:, (acted_on != "") & (acted_on != gene)]
            inputs = np.c_[free.loc[edges["source"]].T, np.ones(free.shape[1])]
            fitted = inputs @ np.linalg.lstsq(inputs, free.loc[gene])[0]
            worst = max(worst, np.abs(fitted - free.loc[gene]).max())
        return worst

    assert misfit("linear") < 1e-4 < 0.1 < misfit("saturating")


def test_damping_bounds_the_gain_of_cycles_and_spares_other_edges():
    rng = np.random.default_rng(0)
    edges = distinct_edges(np.r_[rng.integers(30, size=(90, 2)), [[0, 30]]])
    weights = rng.uniform(1, 2, len(edges))
    matrix = np.zeros((31, 31))
    matrix[*edges.T] = damped(edges, weights, 31)
    assert np.abs(np.linalg.eigvals(matrix)).max() == pytest.approx(0.9, abs=1e-3)
    assert matrix[0, 30] == weights[edges[:, 1] == 30][0]


@pytest.mark.parametrize("model", ["steady", "series"])
def test_hubs_hold_many_of_the_edges(model):
    def busiest(hubs):
        made = simulate(model, hubs=hubs, response="linear")
        assert np.abs(made.data.values).max() < 50
        return made.truth["source"].value_counts().max()

    assert busiest(False) < 10 < busiest(True)


def test_saved_files_give_the_sheet_and_the_regulators(tmp_path):
    made = simulate("steady", genes=20, samples=5, regulators=0.25, knockouts=3, replicates=2)
    made.save(tmp_path)
    data = genewire.read(
        tmp_path / "expression.tsv",
        samples=tmp_path / "samples.tsv",
        regulators=tmp_path / "regulators.txt",
    )
    listed, perturbed = data.companions.regulators, data.companions.samples["perturbed"]
    assert len(listed) == 5 and set(made.truth["source"]) <= set(listed)
    assert len(perturbed) == 11 and len(set(perturbed) & set(listed)) == 3


def test_empty_networks_work_and_too_many_knockouts_are_refused():
    assert simulate("steady", genes=5, edges_per_gene=0).truth.empty
    assert simulate("series", edges_per_gene=0, loop=0, response="linear", hubs=True).truth.empty
    with pytest.raises(genewire.OptionError, match="Raise genes"):
        simulate("steady", genes=5, knockouts=6)
