"""Members, their limits, and what they write about their data."""

import pytest

from tests.support.server import wait_for


def upload(client, simulated):
    return client.post("/api/datasets", files={"file": (simulated / "expression.tsv").read_bytes()})


def submit(client, dataset, **options):
    return client.post("/api/jobs", json={"dataset": dataset, "options": options})


def test_the_command_line_invites_and_removes(server, simulated):
    link = server.cli("members", "invite", "Bench 2", "--storage", "1GB").stdout.strip()
    assert link.startswith(f"{server.url}/login?token=")
    browser = server.client_with(None)
    browser.get(link)
    assert browser.get("/api/me").json().items() >= {"name": "Bench 2", "max_bytes": 1e9}.items()
    dataset = upload(browser, simulated).json()["id"]
    job = submit(browser, dataset, resamples=0).json()["id"]
    share = wait_for(lambda: browser.post(f"/api/jobs/{job}/shares").json().get("id"))
    assert server.cli("members", "remove", "bench 2").returncode == 0
    assert browser.get("/api/me").status_code == 401
    assert server.stranger.get(f"/api/shared/{share}").status_code == 404
    assert server.job(job)["state"] == "done"
    stored = b"".join(path.read_bytes() for path in server.data_dir.glob("genewire.sqlite*"))
    assert link.partition("=")[2].encode() not in stored


def test_a_new_token_shuts_out_the_old_and_data_can_go_with_its_member(server, simulated):
    member, old = server.invite("renewed")
    dataset = upload(old, simulated).json()["id"]
    for name in ("RENEWED", "Owner"):
        assert server.client.post("/api/members", json={"name": name}).status_code == 409
    new = server.client_with(server.client.post(f"/api/members/{member}/token").json()["token"])
    assert old.get("/api/datasets").status_code == 401
    assert [found["id"] for found in new.get("/api/datasets").json()] == [dataset]
    server.client.delete(f"/api/members/{member}?delete_data=true")
    assert not (server.data_dir / "datasets" / dataset).exists()


def test_limits_refuse_with_the_remedy_and_lift_when_there_is_room(server, simulated):
    size = (simulated / "expression.tsv").stat().st_size
    member, client = server.invite("limited", max_jobs=1, max_bytes=size + 1)
    before = set((server.data_dir / "datasets").glob("*"))
    refused = upload(client, simulated)
    assert (refused.status_code, set((server.data_dir / "datasets").glob("*"))) == (413, before)
    assert "Delete data sets or runs" in refused.json()["detail"]
    server.client.patch(f"/api/members/{member}", json={"max_bytes": None})
    dataset = upload(client, simulated).json()["id"]
    assert client.get("/api/me").json()["stored_bytes"] > size
    first = submit(client, dataset, resamples=10_000, restarts=100).json()["id"]
    refused = submit(client, dataset)
    client.post(f"/api/jobs/{first}/cancel")
    assert (refused.status_code, "your limit is 1" in refused.text) == (429, True)
    assert submit(client, dataset, resamples=0).status_code == 200


@pytest.mark.parametrize("kind", ["datasets", "jobs"])
def test_names_and_notes(server, simulated, kind):
    dataset = upload(server.client, simulated).json()["id"]
    url = f"/api/{kind}/{dataset if kind == 'datasets' else server.submit(dataset, resamples=0)}"
    server.client.patch(url, json={"name": " <b>Heat</b> ", "note": "one\ntwo"})
    assert server.client.patch(url, json={"note": "three"}).json()["name"] == "<b>Heat</b>"
    assert server.client.get(url).json()["note"] == "three"
    emptied = server.client.patch(url, json={"name": ""})
    assert emptied.status_code == 422 if kind == "datasets" else emptied.json()["name"] is None


def test_metrics_count_runs_and_requests_by_route(server):
    server.client.get("/api/jobs")
    text = server.client.get("/api/metrics").text
    assert 'genewire_requests_total{method="GET",route="list_jobs",status="200"}' in text
    assert 'genewire_jobs{state="queued"}' in text
    assert "genewire_workers " in text
