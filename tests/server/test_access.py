"""Who may see what. The walks take their routes from the schema, so they cover new ones too."""

import io
import re
import socket
import time
from types import SimpleNamespace

import numpy as np
import pytest
from fastapi.testclient import TestClient

from genewire.settings import Settings
from genewire_backend.app import create_app
from genewire_backend.dependencies import StoreDep
from tests.support.data import frame, noise
from tests.support.server import TOKEN, wait_for

GENES = ["<script>alert(1)</script>", "../../escape", '=A1"; x=y', "plain"]
NAMED = {"key": ["absent"], "table": ["markov", "dominance", "modules", 'x"%0D%0Ay: z']}
SECRET = "unpublished"


@pytest.fixture(scope="module")
def world(server):
    """A member with a data set, a run and two links, and another member with nothing."""
    member, client = server.invite("walked")
    values = noise(4, 40)
    values[1:3] += 2 * values[0]
    table = frame(values, GENES).add_prefix(SECRET)
    name = '../..\\x"\r\nSet-Cookie: <b>.tsv'
    dataset = client.post("/api/datasets", files={"file": (name, table.to_csv(sep="\t"))}).json()
    job = client.post("/api/jobs", json={"dataset": dataset["id"], "options": {"resamples": 5}})
    job = job.json()["id"]
    wait_for(lambda: client.get(f"/api/jobs/{job}").json()["state"] == "done")
    for path in (f"jobs/{job}", f"datasets/{dataset['id']}"):
        client.patch(f"/api/{path}", json={"note": SECRET}).raise_for_status()

    def link(**wish):
        return client.post(f"/api/jobs/{job}/shares", json=wish).json()["id"]

    ids = {"datasets": dataset["id"], "jobs": job, "shares": link(), "members": member}
    schema = server.client.get("/api/openapi.json").json()
    return SimpleNamespace(client=client, ids=ids, link=link, schema=schema)


def operations(world, link=None):
    """Every operation, with the member's own things in its address."""

    def example(parameter):
        kind = parameter["schema"]
        while "$ref" in kind or "anyOf" in kind:
            name = kind.get("$ref", "").rpartition("/")[2]
            kind = world.schema["components"]["schemas"].get(name) or kind["anyOf"][0]
        if "enum" in kind:
            return kind["enum"]
        other = parameter["name"] == "target"
        return [GENES[2 * other] if kind.get("type") == "string" else 1]

    for path, methods in world.schema["paths"].items():
        kind = path.split("/")[2]
        for method, operation in methods.items():
            url = path.replace("{id}", (world.ids | {"shared": link}).get(kind) or "absent")
            urls, query = [url], {}
            for parameter in operation.get("parameters", []):
                if (name := f"{{{parameter['name']}}}") in url:
                    values = NAMED.get(parameter["name"]) or example(parameter)
                    urls = [
                        u.replace(name, str(value).replace("/", ""))
                        for u in urls
                        for value in values
                    ]
                elif parameter["in"] == "query" and parameter["required"]:
                    query[parameter["name"]] = example(parameter)[0]
            for url in urls:
                yield SimpleNamespace(method=method, path=path, kind=kind, url=url, query=query)


def ask(client, operation):
    return client.request(operation.method, operation.url, params=operation.query)


def test_nobody_gets_only_the_health_check(server, world):
    for client in (server.stranger, server.client_with("wrong")):
        for operation in operations(world):
            expected = {"health": 200, "shared": 404}.get(operation.kind, 401)
            assert ask(client, operation).status_code == expected, operation


@pytest.mark.parametrize("who", ["another member", "the owner"])
def test_others_find_nothing_of_a_members(server, world, who):
    client = server.client if who == "the owner" else server.invite(who)[1]
    for operation in operations(world):
        if operation.kind in {"members", "metrics"}:
            assert who == "the owner" or ask(client, operation).status_code == 403, operation
            continue
        response = ask(client, operation)
        if "{id}" in operation.path:
            assert response.status_code == 404, operation
        assert not any(key in response.text for key in [SECRET, *world.ids.values()]), operation
    assert client.post("/api/jobs", json={"dataset": world.ids["datasets"]}).status_code == 404
    assert client.get("/api/jobs", params={"dataset": world.ids["datasets"]}).json() == []
    assert world.client.get(f"/api/jobs/{world.ids['jobs']}").json()["note"] == SECRET


def test_a_link_opens_its_result_and_nothing_else(server, world):
    # Answers that were made for those with more rights must not be handed on.
    open_link, link, opened = world.link(with_values=True), world.ids["shares"], set()
    for operation in operations(world, open_link):
        if operation.kind == "shared":
            assert ask(server.stranger, operation).status_code not in {401, 403, 500}, operation
    for operation in operations(world, link):
        response = ask(
            server.client_with(link) if operation.kind != "shared" else server.stranger, operation
        )
        if operation.kind == "shared":
            assert operation.method in {"get", "post"}
            assert response.status_code in {200, 403, 422}, operation
            assert not any(key in response.text for key in (SECRET, world.ids["jobs"])), operation
            opened |= {operation.path.rpartition("/")[2]} if response.is_success else set()
        else:
            assert response.status_code == (200 if operation.kind == "health" else 401), operation
    assert opened >= {"{id}", "network", "edges.tsv"}
    assert opened.isdisjoint({"profile", "result.npz", "samples", "evidence", "model.bif"})


def test_a_revoked_or_expired_link_is_dead_at_once(server, world):
    revoked, expiring = world.link(with_values=True), world.link(expires_in=2)
    for link in (expiring, revoked):
        assert server.stranger.get(f"/api/shared/{link}/network").status_code == 200
    listed = {share["id"]: share for share in world.client.get("/api/shares").json()}
    world.client.delete(f"/api/shares/{revoked}")
    time.sleep(max(0, listed[expiring]["expires"] - time.time()))
    for link in (revoked, expiring):
        for operation in operations(world, link):
            if operation.kind == "shared":
                assert ask(server.stranger, operation).status_code == 404, operation
    assert not {revoked, expiring} & {s["id"] for s in world.client.get("/api/shares").json()}
    mistyped = world.client.post(f"/api/jobs/{world.ids['jobs']}/shares", json={"expiry": 5})
    assert mistyped.status_code == 422


def test_names_stay_out_of_paths_headers_and_pages(server, world):
    for operation in operations(world):
        if operation.method == "get" and operation.kind == "jobs":
            response = ask(world.client, operation)
            assert response.status_code < 500, operation
            assert "set-cookie" not in response.headers
            assert "html" not in response.headers["content-type"]
            given = response.headers.get("content-disposition", 'attachment; filename="a"')
            assert re.fullmatch(r'attachment; filename="[\w.-]+"', given), operation
    url = f"/api/jobs/{world.ids['jobs']}"
    assert GENES[0] not in world.client.get(f"{url}/network.html").text
    assert sorted(world.client.get(f"{url}/network").json()["genes"]) == sorted(GENES)
    assert np.load(io.BytesIO(world.client.get(f"{url}/result.npz").content)).files
    names = [path.name for path in server.data_dir.rglob("*")]
    assert not [name for name in names if not re.fullmatch(r"[\w.-]+", name) or "escape" in name]
    assert server.stranger.get("/assets/..%2Findex.html").status_code in {401, 404}


def in_process(server, url, **settings):
    """The application on the same data, with other settings and no socket."""
    app = create_app(Settings(data_dir=server.data_dir, token=TOKEN, **settings))
    return TestClient(app, url)


def test_a_new_route_is_closed_without_further_thought(server, world):
    client = in_process(server, "http://localhost")
    for path in ("/elsewhere", "/api/new", "/api/shared/{id}/new"):

        @client.app.get(path)
        def careless(store: StoreDep):
            return [job.id for job in store.jobs.all()]

    with client:
        assert client.get("/elsewhere").status_code == client.get("/api/new").status_code == 401
        assert client.get(f"/api/shared/{world.ids['shares']}/new").json() == []
        assert world.ids["jobs"] not in client.get("/api/new", headers=server.client.headers).text


@pytest.mark.parametrize(
    ("settings", "opened", "linked"),
    [
        ({"host": "0.0.0.0"}, "http://localhost:81", f"http://{socket.gethostname()}:81"),
        ({"host": "0.0.0.0"}, "http://0.0.0.0:81", f"http://{socket.gethostname()}:81"),
        ({"host": "0.0.0.0"}, "http://192.0.2.7:81", "http://192.0.2.7:81"),
        ({"public_url": "https://lab.example/g/"}, "http://localhost", "https://lab.example/g"),
    ],
)
def test_links_name_a_host_that_others_can_reach(server, world, settings, opened, linked):
    token = {"Authorization": world.client.headers["Authorization"]}
    with in_process(server, opened, **settings) as client:
        share = client.post(f"/api/jobs/{world.ids['jobs']}/shares", headers=token).json()
        assert share["url"] == f"{linked}/s/{share['id']}"
        assert not client.get("/api/server", headers=token).json()["local_only"]
        assert client.get(share["url"]).status_code == 200
        for foreign in (
            {"Host": "other.example"},
            {"Origin": "https://other.example"},
            {"Origin": "null"},
        ):
            assert client.get("/api/jobs", headers=token | foreign).status_code in {400, 403}
