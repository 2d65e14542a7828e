"""The Compose file, and the pages behind a real proxy under a sub-path."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import run, upload, wait_until_drawn
from tests.support.server import TOKEN, Server, button, chromium, free_port
from tests.support.services import SECRETS, Nginx, compose, read_compose
from tests.support.shared import ROOT


def test_compose_publishes_only_the_api_and_checks_every_service():
    services = compose()
    assert [name for name, service in services.items() if "ports" in service] == ["api"]
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert services["api"]["image"] == services["worker"]["image"]
    assert services["api"]["volumes"] == services["worker"]["volumes"]
    assert "container_name" not in services["worker"]
    assert TOKEN not in json.dumps(services["worker"])
    assert "\nUSER 10001\n" in (ROOT / "Dockerfile").read_text()


@pytest.mark.parametrize("secret", SECRETS)
def test_compose_has_no_default_secret(secret):
    answer = read_compose(SECRETS | {secret: ""})
    assert answer.returncode
    assert f"put {secret} in .env" in answer.stderr


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    port = free_port()
    public = f"http://127.0.0.1:{port}/genewire"
    with (
        Server(tmp_path_factory.mktemp("proxied"), workers=1, public_url=public) as server,
        Nginx(port).forwarding_to(server),
    ):
        yield server, public


def test_events_come_through_the_proxy_as_they_happen(proxied, simulated):
    server, public = proxied
    dataset = server.upload(simulated / "expression.tsv").json()["id"]
    job = server.submit(dataset, resamples=10_000, restarts=50)
    with server.client.stream("GET", f"{public}/api/jobs/{job}/events") as stream:
        events = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        assert next(event for event in events if event["progress"])["state"] == "running"
        assert server.client.post(f"/api/jobs/{job}/cancel").json()["state"] == "cancelled"
        assert [*events][-1]["state"] == "cancelled"


def test_a_member_is_invited_works_shares_and_is_removed_under_a_sub_path(proxied, simulated):
    public, strays = proxied[1], []

    def visit(browser, url):
        page = browser.new_context().new_page()
        page.on("pageerror", lambda error: strays.append(error))
        page.on(
            "request",
            lambda r: r.url.startswith((public, "blob:", "data:")) or strays.append(r.url),
        )
        page.goto(url)
        return page

    with chromium() as browser:
        owner = visit(browser, f"{public}/login?token={TOKEN}")
        owner.get_by_role("link", name="Members").click()
        owner.get_by_label("Name", exact=True).fill("Bench <b>3</b>")
        button(owner, "Invite").click()
        member = visit(browser, owner.get_by_label("Invitation").input_value())
        assert [cookie["path"] for cookie in member.context.cookies()] == ["/genewire"]
        upload(member, simulated / "expression.tsv")
        run(member)
        wait_until_drawn(member)
        button(member, "Share").click()
        member.get_by_label("The link expires").select_option("after a week")
        button(member, "Create and copy a link").click()
        guest = visit(browser, member.get_by_label("Share link").input_value())
        wait_until_drawn(guest)

        member.goto(public)
        button(member, "Name and notes of this run").click()
        member.get_by_role("textbox", name="Name").fill("First <i>try</i>")
        button(member, "Save").click()
        member.get_by_role("link", name="Share links").click()
        expect(member.get_by_role("link", name="First <i>try</i>")).to_be_visible()
        expect(member.get_by_text("Expires")).to_be_visible()

        owner.reload()
        button(owner, "Remove").click()
        button(owner.get_by_role("dialog"), "Remove").click()
        expect(owner.get_by_text("Bench")).to_have_count(0)
        for page, text in ((member, "Sign in"), (guest, "This link does not open")):
            page.reload()
            expect(page.get_by_role("heading", name=text)).to_be_visible()
    assert not strays
