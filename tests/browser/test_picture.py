import pytest
from playwright.sync_api import expect

from tests.browser.steps import open_run, positions, settled
from tests.support.server import button, in_drawing, wait_for


@pytest.fixture(scope="module")
def course(server):
    return server.submit(server.client.post("/api/examples/time-course").json()["id"], resamples=20)


def test_hidden_factors_keep_to_the_filters_and_can_be_left_out(page, server, course):
    open_run(page, server, course, '#threshold=0.5&genes=["G19","G20"]')
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Driven by it")
    settled(page)
    assert set(positions(page)) == {"G19", "G20", "Hidden 1"}
    button(page, "Appearance").click()
    page.get_by_label("Draw hidden factors").click()
    wait_for(lambda: set(positions(page)) == {"G19", "G20"})
    wait_for(lambda: "factors=false" in page.evaluate("location.hash"))


def test_the_panel_fits_and_a_link_in_plain_sight_does_not_move_the_picture(page, server, course):
    open_run(page, server, course, "#factors=false&tab=tables")
    tabs = page.get_by_role("group", name="Panels").get_by_role("button").all()
    assert len({tab.bounding_box()["y"] for tab in tabs}) == 1
    assert page.get_by_role("table").evaluate("table => table.scrollWidth <= table.clientWidth")
    before = in_drawing(page, "[cy.zoom(), cy.pan()]")
    page.get_by_role("row").nth(1).click()
    expect(page.get_by_role("row", selected=True)).to_be_visible()
    settled(page)
    assert in_drawing(page, "[cy.zoom(), cy.pan()]") == before
