import gzip

import numpy as np
import pandas as pd
import pytest

import genewire
from genewire.data.prepare import prepare
from genewire.data.prepare.markers import match_samples
from genewire.data.prepare.options import Design, PrepareOptions
from genewire.data.readers.genotypes import read_genotypes
from genewire.errors import DataError
from tests.support.data import frame, noise

DOSAGES = np.array([[0, 1, 2, np.nan], [2, 2, 0, 1]])
VCF = (
    "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ta\tb\tc\td\n"
    "1\t10\tm1\tA\tG\t.\t.\t.\tGT:DP\t0/0:9\t0|1:7\t1/1:8\t./.\n"
    "2\t20\tm2\tC\tT\t.\t.\t.\tGT:DS\t1/1:2\t1/1:2.0\t0/0:0\t0/1:1\n"
)


def written(tmp_path, text):
    (tmp_path / "genotypes").write_bytes(gzip.compress(text.encode()))
    return read_genotypes(tmp_path / "genotypes")


@pytest.mark.parametrize(
    "text",
    [
        "marker\ta\tb\tc\td\nm1\t0\t1\t2\tNA\nm2\t2\t2\t0\t1\n",
        "Our genotypes\n\nSNP;a;b;c;d\nm1;0,0;1,0;2,0;\n\nm2;2,0;2,0;0,0;1,0\n",
        "a b c d\nm1 0 1 2 -9\nm2 2 2 0 1\n",
        "id,a,b,c,d\nm1,0,1,2,-1\nm2,2,2,0,1\n",
        "id,a,b,c,d\nm1,AA,ab,BB,--\nm2,BB,BB,AA,BA\n",
        "id,a,b,c,d\nm1,A,H,B,-\nm2,B,B,A,H\n",
        "id,a,b,c,d\nm1,AA,AG,GG,NN\nm2,TT,TT,CC,CT\n",
        "id,a,b,c,d\nm1,A,R,G,N\nm2,T,T,C,Y\n",
        "id,a,b,c,d\nm1,A/A,G/A,G/G,./.\nm2,T/T,T/T,C/C,C/T\n",
        "id,a,b,c,d\nm1,0/0,0|1,1/1,./.\nm2,1/1,1/1,0/0,1/0\n",
        "id,a,b,c,d\nm1,BY,het,RM,\nm2,RM,RM,BY,het\n",
        "Chr,SNP,Pos,Ref,Alt,a,b,c,d\n1,m1,10,A,G,0,1,2,\n2,m2,20,C,T,2,2,0,1\n",
        "sample,m1,m2\na,AA,TT\nb,AG,TT\nc,GG,CC\nd,,CT\n",
        "id,a,b,c,d\nm1,AA,Aa,aa,\nm2,aa,aa,AA,aA\n",
        "id,a,b,c,d\nm1,+/+,+/-,-/-,\nm2,-/-,-/-,+/+,+/-\n",
        "id,a,b,c,d\nm1,NN,NS,SS,-\nm2,SS,SS,NN,NS\n",
        "id,a,b,c,d\nm1,11,12,22,0\nm2,22,22,11,21\n",
        "id,a,b,c,d\nm1,0,1,2,5\nm2,2,2,0,1\n",
        "id,a,b,c,d,status\nm1,0,1,2,-9,checked\nm2,2,2,0,1,\nTotal,2,3,2,-8,\n",
        VCF,
        VCF.replace("1/1:2\t1/1:2.0", "1/1:.\t1/1"),
    ],
)
def test_every_coding_gives_the_same_dosages(tmp_path, text):
    genotypes = written(tmp_path, text)
    assert (genotypes.markers, genotypes.samples) == (["m1", "m2"], list("abcd"))
    np.testing.assert_array_equal(genotypes.values, DOSAGES)


def test_a_sample_may_be_called_s1(tmp_path):
    assert written(tmp_path, "id,chr,S1,S2\nm1,1,0,1\nm2,1,2,0\n").samples == ["S1", "S2"]
    assert read_genotypes(pd.DataFrame({"S1": [0], "S2": [1]}, ["m1"])).samples == ["S1", "S2"]


@pytest.mark.parametrize(
    ("cells", "values", "warned"),
    [
        ("1,2,3,-9", [1, 2, 3, np.nan], ""),
        ("0,5,0,5", [0, 5, 0, 5], ""),
        ("0,1,2,3", [0, 1, 2, 3], "If 0 or 3 means missing"),
        ("N,H,B,B", [np.nan, 2, 0, 0], 'Took "N" to mean missing'),
    ],
)
def test_what_may_mean_missing(tmp_path, cells, values, warned):
    genotypes = written(tmp_path, f"id,a,b,c,d\nm1,{cells}\n")
    np.testing.assert_array_equal(genotypes.values[0], values)
    warnings = [finding.text for finding in genotypes.findings if finding.level == "warning"]
    assert [warned in text for text in warnings] == [True] * bool(warned)


def test_minus_one_is_a_genotype_where_there_is_no_two(tmp_path):
    values = written(tmp_path, "id,a,b,c\nm1,-1,0,1\nm2,1,-9,-1\n").values
    np.testing.assert_array_equal(values, [[-1, 0, 1], [1, np.nan, -1]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,a,b,c\nm1,0,1,oops\nm2,0,1,2\n", 'marker m1 has "oops"'),
        ("id,a,b,c\nm1,x,y,z\n", "two alleles"),
        ("id,a,b,c\nm1,0,1,2\nm2,0,1,2\nm3,0,1\n", "line 4"),
        ("id,a,b,c\n", "holds no genotypes"),
        (VCF[:-8], "line 4"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(DataError, match=cause):
        written(tmp_path, text)


def cross():
    """Six genes 100 kb apart, each with two markers nearby. The first acts on the first five."""
    dosages = np.random.default_rng(5).integers(3, size=(12, 80))
    values = 0.5 * noise(6, 80) + dosages[::2] * (np.arange(6) < 5)[:, None]
    genes, starts = frame(values), 100_000 * np.arange(1, 7)
    annotation = pd.DataFrame({"gene": genes.index, "chr": "chrII", "start": starts})
    places = pd.DataFrame(
        {"marker": [f"m{n}" for n in range(12)], "Chromosome": 2, "bp": starts.repeat(2) + 500}
    )
    return genes, annotation, places, frame(dosages, list(places["marker"]))


def markers_of(genes, options=None, **companions):
    options = PrepareOptions(design=Design(), **options or {})
    data = prepare(genewire.read(genes, **companions), options)
    return [[data.markers[row] for row in own] for own in data.eqtls]


def test_positions_give_each_gene_its_cis_eqtl():
    genes, annotation, places, dosages = cross()
    expected = [["m0"], ["m2"], ["m4"], ["m6"], ["m8"], []]
    assert markers_of(genes, annotation=annotation, genotypes=dosages, markers=places) == expected
    with_columns = places.join(dosages, on="marker")
    assert markers_of(genes, annotation=annotation, genotypes=with_columns) == expected
    with pytest.raises(DataError, match="within 100 bases"):
        markers_of(genes, {"cis_window": 100}, annotation=annotation, genotypes=with_columns)


def test_an_eqtl_table_in_either_order_and_genotypes_either_way_round(tmp_path):
    genes, _, _, dosages = cross()
    dosages.loc["copy"] = dosages.loc["m0"]
    (tmp_path / "eqtl").write_text("GENE000\tm1\ngene000\tm0\ngene000\tcopy\ngene001\tm2\n")
    found = markers_of(genes, genotypes=dosages.T, eqtl=tmp_path / "eqtl")
    assert found[:3] == [["copy", "m1"], ["m2"], []]


def test_the_names_that_plink_biomart_and_gtex_write():
    genes, annotation, places, dosages = cross()
    raw = dosages.T.add_suffix("_A").rename(index=lambda name: f"{name}_{name}")
    annotation.columns = ["Gene stable ID", "Chromosome/scaffold name", "Gene start (bp)"]
    assert markers_of(genes, genotypes=raw, annotation=annotation, markers=places)[1] == ["m2_A"]
    eqtl = {"variant_id": ["m0", "chr2_200500_A_G_b38"], "gene_id": list(genes.index[:2])}
    found = markers_of(genes, genotypes=raw, eqtl=eqtl, markers=places)
    assert found[:2] == [["m0_A"], ["m2_A", "m3_A"]]


def test_a_replicate_is_not_matched_to_another_strain_that_looks_like_it():
    genotypes = read_genotypes(pd.DataFrame([[0, 1, 2]], ["m"], ["BXD1", "BXD11", "X2.a"]))
    samples = {
        "sample": ["BXD1.1", "BXD11.1", "BXD1-1", "2-a"],
        "strain": ["BXD1", "BXD11", "", ""],
    }
    assert match_samples(pd.DataFrame(samples), genotypes)[1].tolist() == [0, 1, -1, 2]


def test_rows_marked_trans_are_not_taken_as_direct_effects():
    genes, _, _, dosages = cross()
    eqtl = {"SNP": ["m0", "m0", "m2"], "gene": list(genes.index[[0, 1, 1]])}
    eqtl["type"] = ["cis", "Trans", "cis"]
    assert markers_of(genes, genotypes=dosages, eqtl=eqtl)[:2] == [["m0"], ["m2"]]


def test_the_eqtl_table_shows_where_the_genes_are():
    genes = frame(noise(8, 8), list("abcdefgh")).set_axis(list("stuvwxyz"), axis=1)
    assert genewire.read(genes.T, eqtl={"marker": ["m0"], "gene": ["a"]}).genes == list("abcdefgh")


def test_mixed_up_or_absent_genotypes_get_a_warning():
    genes, _, _, dosages = cross()
    eqtl = {"marker": list(dosages.index[::2]), "gene": list(genes.index)}

    def said(genotypes):
        dataset = genewire.read(genes, genotypes=genotypes, eqtl=eqtl)
        return str(prepare(dataset, PrepareOptions(design=Design())).findings)

    assert "no better than chance" not in said(dosages)
    assert "no better than chance" in said(dosages.set_axis(np.roll(dosages.columns, 1), axis=1))
    assert "Add the genotypes" in said(None)


def test_a_perturbation_named_after_a_gene_acts_on_it():
    genes, _, _, dosages = cross()
    named = dosages.iloc[::2].set_axis(genes.index)
    assert markers_of(genes, genotypes=named) == [[gene] for gene in genes.index]


def test_genes_with_strong_eqtls_are_kept_first():
    genes, annotation, places, dosages = cross()
    genes.iloc[5] *= 10
    given = {"annotation": annotation, "genotypes": dosages, "markers": places}
    assert all(markers_of(genes, {"max_genes": 5}, **given))


def test_the_scan_finds_the_eqtls_of_the_yeast_cross(shared):
    folder = shared / "data/smith_yeast_two_conditions"
    names = {"annotation": "genes", "samples": "samples", "genotypes": "genotypes"}
    given = {kind: folder / f"{name}.tsv" for kind, name in names.items()}
    dataset = genewire.read(folder / "expression.tsv.gz", markers=folder / "markers.tsv", **given)
    data = prepare(dataset, PrepareOptions(design=Design()))
    listed = pd.read_csv(folder / "eqtl.tsv", sep="\t")["gene"]
    assert listed.isin(data.genes + data.labels).mean() > 0.95
