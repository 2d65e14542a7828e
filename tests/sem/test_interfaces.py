import subprocess
import sys

import pytest

from genewire.simulate.sem import simulate_sem

COMPANIONS = ("samples", "genotypes", "eqtl")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("study")
    simulate_sem(genes=10, samples=80, conditions=2, changed=0.2).save(path)
    return path


@pytest.fixture(scope="module")
def job(server, folder):
    files = {kind: folder / f"{kind}.tsv" for kind in COMPANIONS}
    dataset = server.upload(folder / "expression.tsv", **files).json()["id"]
    return server.submit(dataset, resamples=6, shuffles=2)


def test_the_server_and_the_command_line_write_one_table(server, folder, job):
    flags = [f"--{kind}={kind}.tsv" for kind in COMPANIONS]
    command = ["infer", "expression.tsv", "--out=edges.tsv", "--resamples=6", "--set=shuffles=2"]
    subprocess.run([sys.executable, "-m", "genewire", *command, *flags], cwd=folder, check=True)
    table = server.edges(job)
    assert table == (folder / "edges.tsv").read_bytes()
    assert b"weight_1\tweight_2\tchange" in table


@pytest.mark.parametrize(("with_values", "status"), [(False, 403), (True, 200)])
def test_genotypes_go_with_a_link_only_if_the_values_do(server, job, with_values, status):
    server.finish(job)
    share = server.client.post(f"/api/jobs/{job}/shares", json={"with_values": with_values})
    path = f"/api/shared/{share.json()['id']}"
    assert server.stranger.get(f"{path}/markers?gene=G01").json()["markers"] == ["M01"]
    assert server.stranger.get(f"{path}/by-genotype?gene=G02&marker=M01").status_code == status


def test_genotypes_of_other_samples_are_refused_and_the_old_ones_kept(server, folder, tmp_path):
    files = {kind: folder / f"{kind}.tsv" for kind in COMPANIONS}
    dataset = server.upload(folder / "expression.tsv", **files).json()["id"]
    other = files["genotypes"].read_text().replace("sample", "mouse")
    path = f"/api/datasets/{dataset}"
    refusal = server.client.post(f"{path}/companions", files={"genotypes": ("other.tsv", other)})
    assert "name none of the matrix's samples" in refusal.text
    assert server.client.post(f"{path}/preview", json={}).json()["companions"]["genotypes"] == 10
