"""Renew the pictures in docs, from the yeast example. Run as `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from tests.browser.steps import click_edge, find_gene, run, wait_until_drawn
from tests.support.server import Server, button, chromium, signed_in
from tests.support.shared import ROOT

with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as browser:
    page = signed_in(browser, server)
    button(page, "Open the example").click()
    page.get_by_role("img", name="A box plot").locator("svg").wait_for()
    page.screenshot(path=ROOT / "docs/data.png", full_page=True)
    run(page)
    wait_until_drawn(page)
    find_gene(page, "CLN2")
    button(page, "Zoom out").click()
    click_edge(page, "CLN2", "CSI2")
    page.get_by_role("img", name="The two genes").locator("svg").wait_for()
    page.screenshot(path=ROOT / "docs/network.png")
