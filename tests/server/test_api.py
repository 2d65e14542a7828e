import io
import json
import subprocess
import sys

import pandas as pd
import pytest

import genewire
from genewire.data import limits
from tests.support.server import TOKEN


@pytest.fixture(scope="module")
def dataset(server, simulated):
    return server.upload(simulated / "expression.tsv", samples=simulated / "samples.tsv").json()[
        "id"
    ]


@pytest.fixture(scope="module")
def job(server, dataset):
    return server.finish(server.submit(dataset, resamples=30, seed=7))["id"]


def test_the_server_the_command_and_the_library_agree(server, job, simulated, tmp_path):
    matrix = simulated / "expression.tsv"
    genewire.infer(matrix, resamples=30, seed=7, jobs=1).save(tmp_path / "library.tsv")
    command = ["infer", matrix, "--resamples=30", "--seed=7", "--out", tmp_path / "command.tsv"]
    subprocess.run([sys.executable, "-m", "genewire", *command], check=True)
    assert (
        server.edges(job)
        == (tmp_path / "library.tsv").read_bytes()
        == (tmp_path / "command.tsv").read_bytes()
    )


def test_events_report_progress_until_the_end(server, dataset):
    with server.client.stream("GET", f"/api/jobs/{server.submit(dataset)}/events") as stream:
        events = [json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:")]
    progress = [event["progress"] for event in events]
    assert len(events) > 2
    assert progress == sorted(progress)
    assert (events[-1]["state"], progress[-1]) == ("done", 1)


def test_tables_questions_and_scores(server, job, simulated):
    def get(path, **query):
        return server.client.get(f"/api/jobs/{job}/{path}", params=query)

    network = genewire.infer(simulated / "expression.tsv", resamples=30, seed=7)
    for name in ("markov", "order", "dominance"):
        table = pd.read_csv(io.BytesIO(get(f"tables/{name}.tsv").content), sep="\t")
        pd.testing.assert_frame_equal(table, network.table(name))
    assert (
        get("network", relation="markov").json()["confidence"]
        == network.markov["confidence"].tolist()
    )
    assert get("model.bif").text == network.model().to_bif()
    changes = server.client.post(
        f"/api/jobs/{job}/what-if", json={"observe": {"G01": "high"}}
    ).json()
    assert changes == network.model().what_if(observe={"G01": "high"}).to_dict("records")
    score = server.client.post(
        f"/api/jobs/{job}/score", files={"truth": (simulated / "truth.tsv").read_bytes()}
    )
    assert score.json()["edges"]["aupr"] == network.score(simulated / "truth.tsv").edges.aupr
    assert get("profile", gene="absent").status_code == 422


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("gene,a,b\nA,1,2\nB,3\nC,1,2\n", "line 3"),
        ("gene,a,b\nA,1,2\nB,3,x\nC,1,2\n", 'B has "x" for b'),
        ("gene,a,b\nA,1,2\nB,3,5\n", "only 2 samples"),
    ],
)
def test_a_refused_upload_leaves_nothing(server, dataset, content, message):
    def stored():
        return server.client.get("/api/datasets").json(), sorted(
            (server.data_dir / "datasets").iterdir()
        )

    before = stored()
    response = server.client.post(
        "/api/datasets", files={"file": ("../../bad.csv", content.encode())}
    )
    assert response.status_code == 422
    assert response.json()["detail"].startswith("bad.csv")
    assert message in response.json()["detail"]
    assert stored() == before


def test_bad_settings_are_refused_before_a_job_exists(server, dataset):
    before = len(server.client.get("/api/jobs").json())
    for body in (
        {"options": {"score": "best"}},
        {"method": "magic"},
        {"options": {"required": "G01->G01"}},
        {"option": {}},
    ):
        response = server.client.post("/api/jobs", json={"dataset": dataset, **body})
        assert response.status_code == 422
        assert isinstance(response.json()["detail"], str)
    assert server.client.post("/api/jobs", json={"dataset": "absent"}).status_code == 404
    assert len(server.client.get("/api/jobs").json()) == before


def test_companions_can_be_added_and_removed_and_a_bad_one_changes_nothing(server, simulated):
    url = f"/api/datasets/{server.upload(simulated / 'expression.tsv').json()['id']}"

    def genes():
        return server.client.post(f"{url}/preview", json={}).json()["planned"]["genes"]

    assert (
        server.client.post(f"{url}/companions", files={"genes": b"G01\nG02\nG03\n"}).status_code
        == 200
    )
    assert (
        server.client.post(f"{url}/companions", files={"genes": b"none\nof\nthese\n"}).status_code
        == 422
    )
    assert genes() == 3
    server.client.delete(f"{url}/companions/genes")
    assert genes() == 30


def test_foreign_hosts_origins_and_oversized_requests_are_refused(server):
    assert server.client.get("/api/jobs", headers={"Host": "other.example"}).status_code == 400
    assert (
        server.client.post(
            "/api/examples/yeast", headers={"Origin": "http://other.example"}
        ).status_code
        == 403
    )
    assert server.client.get("/api/jobs", headers={"Origin": server.url}).status_code == 200
    assert server.client.post("/api/jobs", content=iter([b" " * 11_000_000])).status_code == 413
    announced = server.announce("/api/datasets", limits.MAX_FILE_BYTES + 1)
    assert announced.status == 413
    assert b"limit of 2 GB" in announced.read()


def test_the_token_is_traded_for_a_cookie_that_scripts_cannot_read(server):
    assert "set-cookie" not in server.stranger.get("/login?token=wrong").headers
    cookie = server.stranger.get(f"/login?token={TOKEN}").headers["set-cookie"]
    try:
        assert "HttpOnly" in cookie
        assert TOKEN not in cookie
        assert server.stranger.get("/api/jobs").status_code == 200
    finally:
        server.stranger.cookies.clear()


def test_a_link_opens_one_result_without_values_until_it_is_revoked(server, job):
    share = server.client.post(f"/api/jobs/{job}/shares", json={"view": {"threshold": 0.7}}).json()
    url = f"/api/shared/{share['id']}"
    assert share["url"] == f"{server.url}/s/{share['id']}"
    assert server.stranger.get(url).json()["view"]["threshold"] == 0.7
    assert server.stranger.get(f"{url}/edges.tsv").content == server.edges(job)
    for path in ("profile?gene=G01", "parameters?gene=G01", "result.npz", "model.bif"):
        assert server.stranger.get(f"{url}/{path}").status_code == 403
    assert server.stranger.delete(f"/api/shares/{share['id']}").status_code == 401
    server.client.delete(f"/api/shares/{share['id']}")
    assert server.stranger.get(f"{url}/edges.tsv").status_code == 404
    open_link = server.client.post(f"/api/jobs/{job}/shares", json={"with_values": True}).json()[
        "id"
    ]
    assert (
        len(server.stranger.get(f"/api/shared/{open_link}/profile?gene=G01").json()["values"])
        == 120
    )


def test_deleting_a_data_set_removes_its_runs_links_and_files(server, simulated):
    dataset = server.upload(simulated / "expression.tsv").json()["id"]
    job = server.finish(server.submit(dataset, resamples=0))["id"]
    share = server.client.post(f"/api/jobs/{job}/shares").json()["id"]
    server.client.delete(f"/api/datasets/{dataset}")
    assert server.stranger.get(f"/api/shared/{share}").status_code == 404
    assert not [path for path in server.data_dir.rglob("*") if path.name in {dataset, job}]
