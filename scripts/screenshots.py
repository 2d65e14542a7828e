"""Renew the pictures in docs, from the yeast example. Run as `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

import pandas as pd

from tests.browser.steps import download, find_gene, run, settled
from tests.support.server import Server, button, chromium, signed_in
from tests.support.shared import ROOT, YEAST


def keep(page, name):
    settled(page)
    page.mouse.move(0, 0)
    page.wait_for_timeout(600)
    page.screenshot(path=ROOT / f"docs/{name}.png")


def phases(path):
    """Spellman's classes of genes, by the phase in which they peak, as gene sets."""
    genes = pd.read_csv(YEAST / "genes.tsv", sep="\t").groupby("phase")["gene"]
    path.write_text("".join("\t".join([f"Peak in {key}", "", *ids]) + "\n" for key, ids in genes))
    return path


def walk_through(page, folder):
    button(page, "Open the example").first.click()
    page.get_by_role("img", name="A box plot").locator("svg").wait_for()
    page.screenshot(path=ROOT / "docs/data.png", full_page=True)
    run(page)
    keep(page, "overview")

    find_gene(page, "CLN2")
    button(page, "Focus").click()
    button(page, "Expand by one step").click()
    settled(page)
    page.locator(".neighbours button", has_text="CSI2").first.click()
    button(page, "Fit").click()
    page.get_by_role("img", name="The two genes").locator("circle").first.wait_for()
    keep(page, "network")

    button(page, "Show everything").click()
    button(page, "Modules").click()
    page.get_by_label("Colour the picture by module").check()
    page.get_by_label("Choose a GMT file").set_input_files(phases(folder / "phases.gmt"))
    page.get_by_role("table", name="Enriched").wait_for()
    keep(page, "modules")

    button(page, "Show only this module").click()
    button(page, "Appearance").click()
    page.get_by_label("Colour genes by").select_option("column:phase")
    settled(page)
    (ROOT / "docs/figure.svg").write_bytes(download(page, "SVG").read_bytes())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as web:
        walk_through(signed_in(web, server), Path(folder))
