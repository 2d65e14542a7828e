"""What a user does, in the words that the pages use."""

from playwright.sync_api import expect

from tests.support.server import button, in_drawing
from tests.support.shared import ROOT

expect.set_options(timeout=60_000)


def upload(page, path):
    page.get_by_label("Choose a file").set_input_files(path)


def change(page, summary, **settings):
    page.get_by_text(summary).click()
    for label, value in settings.items():
        field = page.get_by_label(label, exact=True)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
            field.press("Enter")


def run(page):
    button(page, "Run").click()
    expect(button(page, "Share")).to_be_visible()


def count_line(page):
    return page.get_by_role("region", name="Confidence").get_by_role("status")


def settled(page):
    """Wait until the layout is done and all of it is on the canvas."""
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".canvas").last).to_have_attribute("data-drawing", "false")


def download(page, name):
    """One file of the Download dialog."""
    button(page, "Download").click()
    with page.expect_download() as started:
        button(page, name).click()
    button(page, "Close").click()
    path = started.value.path()
    return path.rename(path.with_name(f"{path.name}-{started.value.suggested_filename}"))


def wait_until_drawn(page):
    shown = int(count_line(page).inner_text().split()[0].replace(",", ""))
    settled(page)
    expect(page.locator(".canvas")).to_have_attribute("data-lines", str(shown))


def positions(page):
    return in_drawing(
        page, "Object.fromEntries(cy.nodes().map(node => [node.data('label'), node.position()]))"
    )


def find_gene(page, name, box="Find a gene"):
    page.get_by_role("combobox", name=box).fill(name)
    page.keyboard.press("Enter")


def click_edge(page, one, other):
    """Click along the line on the canvas, past any label or other line that lies over it."""
    ends = f'cy.nodes(\'[label = "{one}"], [label = "{other}"]\')'
    start, end = in_drawing(page, f"{ends}.map(node => node.renderedPosition())")
    for share in (0.5, 0.35, 0.65, 0.2, 0.8, 0.42, 0.58, 0.28, 0.72):
        point = {axis: start[axis] + share * (end[axis] - start[axis]) for axis in "xy"}
        page.get_by_role("img", name="The network").click(position=point)
        page.wait_for_timeout(300)
        if in_drawing(page, f"{ends}.edgesWith({ends}).hasClass('chosen')"):
            return
    raise AssertionError(f"the link of {one} and {other} could not be clicked")


def open_run(page, server, job, address=""):
    assert server.finish(job)["state"] == "done"
    page.goto(f"{server.url}/runs/{job}{address}")
    settled(page)


def serious_violations(page):
    page.evaluate((ROOT / "frontend/node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [
        (rule["id"], node["html"][:120], node["failureSummary"][:250])
        for rule in found
        if rule["impact"] in {"serious", "critical"}
        for node in rule["nodes"][:3]
    ]
