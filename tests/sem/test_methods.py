"""The methods as a user runs them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import genewire
from genewire.analysis import plan_analysis
from genewire.errors import DataError, OptionError
from genewire.methods.sem import SEM_METHODS
from genewire.methods.sem.design import draw_individuals, individuals_of
from genewire.simulate.sem import simulate_sem

QUICK = {"resamples": 12, "shuffles": 0}


def pairs(table):
    return set(zip(table["source"], table["target"], strict=True))


def study(**settings):
    return simulate_sem(**{"genes": 12, "samples": 150, "cyclic": True, "seed": 2} | settings)


def parts(made):
    """The simulation as frames that a test may change."""
    given = made.data.companions
    genotypes = given.genotypes
    return {
        "data": made.data.to_frame(),
        "samples": pd.DataFrame(given.samples),
        "genotypes": pd.DataFrame(genotypes.values, genotypes.markers, genotypes.samples),
        "eqtl": pd.DataFrame(given.eqtl),
    }


def said(network):
    return " ".join(map(str, network.record.findings))


@pytest.mark.parametrize("method", SEM_METHODS, ids=lambda method: method.name)
def test_each_method_finds_the_edges_and_the_differences(method):
    made = study(conditions=max(method.conditions), changed=0.34)
    network = genewire.infer(made.data, method.name, resamples=3, shuffles=0)
    truth, shown = made.truth, network.shown()
    assert pairs(truth) <= pairs(shown)
    assert len(shown) <= len(truth) + 2
    found = truth.merge(shown, on=["source", "target"], suffixes=("", " found"))
    for column in truth.columns[2:]:
        np.testing.assert_allclose(found[f"{column} found"], found[column], atol=0.2)
    if 2 in method.conditions:
        changed = pairs(truth[truth["weight_1"] != truth["weight_2"]])
        assert pairs(shown[shown["change"] >= 0.5]) == changed
    if "rhat" in shown:
        assert "3 chains converged" in network.verdict()


@pytest.mark.parametrize("method", SEM_METHODS, ids=lambda method: method.name)
def test_each_method_keeps_to_the_regulators_with_more_genes_than_samples(method):
    made = study(genes=52, samples=40, noise=0.02, cyclic=False, conditions=max(method.conditions))
    regulators = made.data.genes[:40]
    options = {"sweeps": 60} if "sweeps" in method.options.model_fields else {}
    network = genewire.infer(made.data, method.name, resamples=0, regulators=regulators, **options)
    assert set(network.edges["source"]) <= set(regulators)
    assert len(pairs(network.edges) & pairs(made.truth)) >= 15


@pytest.mark.parametrize("confounders", ["dense", "paired"])
def test_hidden_confounders_make_edges_only_without_the_safe_procedure(confounders):
    data = study(genes=30, edges_per_gene=0, noise=0.25, confounders=confounders).data
    assert len(genewire.infer(data, resamples=0, safe=False).edges) >= 10
    network = genewire.infer(data, resamples=12, shuffles=2)
    assert network.shown().empty
    assert "confirm no edge" in network.verdict() or "No edge stands out" in network.verdict()


def test_chance_is_low_for_real_edges_and_real_differences():
    made = study(conditions=2, changed=0.34)
    network = genewire.infer(made.data, resamples=10, shuffles=8)
    assert network.record.method == "stepwise-sem"
    assert pairs(network.shown()) == pairs(made.truth)
    assert network.table("differences")["change_chance"][:4].max() <= 0.05
    assert "4 edges differ between control and treated" in network.verdict()


def test_two_samples_of_one_network_show_no_difference():
    network = genewire.infer(study(conditions=2, changed=0).data, **QUICK)
    assert network.edges["change"].max() < 0.5


def test_no_order_of_rows_or_columns_changes_the_result(tmp_path):
    given = parts(study(conditions=2, changed=0.34, noise=1))
    options = {"resamples": 5, "shuffles": 1}
    usual = genewire.infer(**given, **options, jobs=1)
    turned = {key: table.iloc[::-1, ::-1] for key, table in given.items()}
    other = genewire.infer(**turned, **options, jobs=2)
    assert other.data.conditions == ["treated", "control"]
    swapped = other.edges.rename(columns={"weight_1": "weight_2", "weight_2": "weight_1"})
    pd.testing.assert_frame_equal(usual.edges, swapped[usual.edges.columns])
    usual.save(tmp_path / "result.npz")
    loaded = genewire.load(tmp_path / "result.npz")
    assert loaded.verdict() == usual.verdict()
    for name in loaded.table_names:
        pd.testing.assert_frame_equal(loaded.table(name), usual.table(name))


def test_feedback_is_two_rows():
    made = study(genes=3, edges_per_gene=0)
    loop = np.array([[0, 0.8, 0], [-0.6, 0, 0], [0, 0, 0]])
    data = replace(made.data, values=np.linalg.solve(np.eye(3) - loop, made.data.values))
    shown = genewire.infer(data, **QUICK).shown()
    assert pairs(shown) == {("G1", "G2"), ("G2", "G1")}
    assert (shown["direction"] == 1).all()


def test_awkward_markers_run_by_their_rules():
    made = study(cyclic=False, samples=300)
    given = parts(made)
    leaves = sorted(set(made.data.genes) - set(made.truth["source"]))
    genotypes, eqtl, source = given["genotypes"], given["eqtl"], made.truth["source"][0]
    genotypes = genotypes.mask(np.random.default_rng(0).random(genotypes.shape) < 0.03)
    genotypes.loc[leaves[0].replace("G", "M")] = 1
    eqtl = eqtl[eqtl["gene"] != leaves[1]].copy()
    eqtl.loc[99] = source.replace("G", "M"), "TWIN"
    given["data"].loc["TWIN"] = np.random.default_rng(1).normal(size=300)
    network = genewire.infer(**given | {"genotypes": genotypes.iloc[:, 2:], "eqtl": eqtl}, **QUICK)
    assert pairs(network.shown()) == pairs(made.truth)
    for words in ("missing genotypes", "constant", "no eQTL for 2 genes", "sample1, sample2"):
        assert words in said(network)
    assert network.table("linked")[["source", "gene"]].to_numpy().tolist() == [[source, "TWIN"]]


def test_a_covariate_is_removed_from_genes_and_markers():
    given = parts(study(edges_per_gene=0, samples=300))
    group = np.arange(300) % 2
    given["genotypes"] = given["genotypes"] / 2 + group
    given["data"] = given["data"] / 2 + np.outer(np.arange(12) - 6, group)
    given["samples"]["ancestry"] = np.array(["north", "south"])[group]
    assert len(genewire.infer(**given, resamples=0, safe=False).edges) > 5
    assert genewire.infer(**given, resamples=0, safe=False, adjust="ancestry").edges.empty


def test_an_individual_is_resampled_whole_and_may_name_the_genotypes():
    given = parts(study(conditions=2, samples=30))
    given["samples"]["Strain"] = [f"line{number % 30}" for number in range(60)]
    given["genotypes"] = (
        given["genotypes"].iloc[:, :30].set_axis(given["samples"]["Strain"][:30], axis=1)
    )
    data = plan_analysis(genewire.read(given.pop("data"), **given), "auto", {}).data
    weights = pd.Series(draw_individuals(data, np.random.default_rng(0)))
    assert weights.sum() == 60
    assert weights.nunique() > 1
    assert (weights.groupby(individuals_of(data)).nunique() == 1).all()


def test_replicates_of_a_strain_give_the_network_of_their_means():
    given = parts(study(samples=60))
    means, strains = given["data"], given["data"].columns.repeat(4)
    scatter = np.random.default_rng(0).normal(size=(12, 60, 4))
    scatter -= scatter.mean(axis=2, keepdims=True)
    names = [f"{strain}.{number % 4}" for number, strain in enumerate(strains)]
    replicated = given | {
        "data": means[strains].set_axis(names, axis=1) + scatter.reshape(12, -1),
        "samples": pd.DataFrame({"sample": names, "strain": strains}),
    }
    usual, network = (genewire.infer(**each, resamples=0) for each in (given, replicated))
    assert len(usual.edges) >= 8
    pd.testing.assert_frame_equal(network.edges, usual.edges, atol=1e-4)
    assert "leaves 60 samples" in said(network)


def test_perturbations_within_an_individual_are_not_averaged():
    made = study()
    given = parts(made)
    given["samples"]["individual"] = [f"donor{number % 6}" for number in range(150)]
    assert pairs(genewire.infer(**given, resamples=0).edges) == pairs(made.truth)


def test_columns_that_the_model_does_not_heed_are_named():
    given = parts(study())
    given["samples"] = given["samples"][["sample"]].assign(
        Treatment=["drug", "mock"] * 75, time=[0, 1, 2] * 50
    )
    text = said(genewire.infer(**given, resamples=0))
    assert "values of Treatment were not compared" in text
    assert "does not use the order of the times" in text


def test_the_verdict_says_when_the_shuffles_are_too_few_for_the_differences():
    network = genewire.infer(study(conditions=2, changed=0.34).data, resamples=6, shuffles=3)
    assert "The resamples show 4, but 3 shuffles of the conditions" in network.verdict()


@pytest.mark.parametrize("method", SEM_METHODS, ids=lambda method: method.name)
def test_each_method_has_citations_that_a_paragraph_can_shorten(method):
    assert method.citations
    assert all("), " in citation for citation in method.citations)


def test_without_genotypes_conditions_are_compared_on_request_and_with_no_direction():
    made = study(conditions=2, cyclic=False, changed=0.34, noise=1, samples=300)
    given = {"data": made.data.to_frame(), "samples": made.data.companions.samples}
    dataset = genewire.read(given["data"], samples=given["samples"])
    assert plan_analysis(dataset, "auto", {}).method.name == "consensus"
    network = genewire.infer(**given, compare="Control,TREATED", **QUICK)
    assert (network.edges["direction"] == 0.5).all()
    changed = made.truth[made.truth["weight_1"] != made.truth["weight_2"]]
    called = network.edges[network.edges["change"] >= 0.5]
    assert len(called) >= 3
    assert set(map(frozenset, pairs(called))) <= set(map(frozenset, pairs(changed)))
    assert "no direction" in network.verdict()


def test_three_conditions_are_pooled_or_two_of_them_chosen():
    given = parts(study())
    given["samples"]["condition"] = ["a", "b", "c"] * 50
    with pytest.raises(OptionError, match=r"there are 3: a, b, c.*compare=a,b"):
        genewire.infer(**given, method="bfdsem")
    with pytest.raises(OptionError, match='No sample has the condition "d"'):
        genewire.infer(**given, compare="a,d")
    with pytest.raises(OptionError, match="two different conditions"):
        genewire.infer(**given, compare="a,b,c")
    pooled = said(genewire.infer(**given, resamples=0))
    assert "Pooled 3 conditions" in pooled
    assert "To compare two, name them" in pooled
    chosen = genewire.infer(**given, resamples=0, compare="c,a")
    assert (chosen.data.conditions, chosen.data.values.shape[1]) == (["a", "c"], 100)


def test_refusals_name_the_remedy():
    given = parts(study())
    with pytest.raises(DataError, match="genotypes name none of the matrix's samples"):
        genewire.infer(**given | {"genotypes": given["genotypes"].add_prefix("other")})
    with pytest.raises(DataError, match="Add an eQTL table"):
        genewire.infer(**given | {"eqtl": None})
    with pytest.raises(OptionError, match='column "condition" has two values'):
        genewire.infer(**given, method="fssem")


@pytest.mark.parametrize("method", SEM_METHODS, ids=lambda method: method.name)
def test_the_smallest_studies_run_without_a_warning(method, recwarn):
    options = {"sweeps": 30} if "sweeps" in method.options.model_fields else {}
    given = parts(study(genes=9, samples=6, noise=1e-6, conditions=max(method.conditions)))
    for change in ({}, {"genes": ["G1", "G2"]}, {"genotypes": None, "eqtl": None}):
        network = genewire.infer(
            **given | change, method=method.name, resamples=3, shuffles=1, **options
        )
        assert np.isfinite(network.edges.to_numpy()[:, 2:].astype(float)).all()
        assert network.verdict()
    assert not [str(warning.message) for warning in recwarn]
