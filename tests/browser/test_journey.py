import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    change,
    click_edge,
    count_line,
    download,
    find_gene,
    positions,
    run,
    upload,
    wait_until_drawn,
)
from tests.support.data import chain, frame, noise
from tests.support.server import button, in_drawing, wait_for
from tests.support.shared import YEAST


def test_from_a_file_to_a_shared_view(page, browser):
    upload(page, YEAST / "expression.tsv")
    expect(page.get_by_role("region", name="What was read")).to_contain_text("800 genes77 samples")
    button(page, "Run").click()
    expect(page.get_by_text(re.compile(r"\d+ of 200 resamples done.*left"))).to_be_visible()
    expect(page.get_by_text(re.compile(r"Provisional: \d+ links"))).to_be_visible()
    expect(count_line(page)).to_have_text(
        re.compile(r"\d{3} links; (about \d+|fewer than 1) expected by chance")
    )
    wait_until_drawn(page)

    before = positions(page)
    for threshold in ("0.3", "0.7"):
        page.get_by_role("slider").fill(threshold)
        expect(page.get_by_text(f"At confidence {threshold}0 or more")).to_be_visible()
        wait_until_drawn(page)
        after = positions(page)
        assert (len(after) > len(before)) == (threshold == "0.3")
        assert all(after[gene] == before[gene] for gene in after.keys() & before.keys())

    find_gene(page, "yfl026w")
    expect(page.get_by_role("heading", name="YFL026W")).to_be_visible()
    click_edge(page, "YFL026W", "YNL145W")
    expect(page.get_by_text(re.compile(r"Found in \d+ of 200 resamples"))).to_be_visible()
    expect(page.get_by_role("img", name="The two genes")).to_be_visible()

    table = pd.read_csv(download(page, "TSV"), sep="\t")
    assert table["confidence"].min() >= 0.7
    assert in_drawing(page, "[cy.edges().length, cy.edges('.decided').length]") == [
        len(table),
        (table["direction"] >= 0.8).sum(),
    ]

    button(page, "Share").click()
    expect(page.get_by_text("only from this machine")).to_be_visible()
    button(page, "Create and copy a link").click()
    expect(page.get_by_text("Copied", exact=True)).to_be_visible()
    guest = browser.new_context(viewport={"width": 1500, "height": 900}).new_page()
    guest.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(guest.get_by_role("slider")).to_have_value("0.7")
    wait_until_drawn(guest)
    view = (
        "[cy.zoom(), (cy.extent().x1 + cy.extent().x2) / 2, (cy.extent().y1 + cy.extent().y2) / 2]"
    )
    assert positions(guest) == positions(page)
    assert in_drawing(guest, view) == pytest.approx(in_drawing(page, view), rel=1e-3, abs=0.01)
    assert in_drawing(
        guest, "cy.$('.chosen').connectedNodes().map(n => n.data('label')).sort()"
    ) == ["YFL026W", "YNL145W"]
    expect(guest.get_by_text("The expression values were not shared")).to_be_visible()
    expect(button(guest, "Share")).to_have_count(0)

    button(page, "Revoke").click()
    expect(button(page, "Revoke")).to_have_count(0)
    guest.reload()
    expect(guest.get_by_text("was revoked")).to_be_visible()
    guest.goto(page.url)
    expect(guest.get_by_role("heading", name="Sign in")).to_be_visible()


def test_the_example_has_names_and_credit_and_its_run_sharpens_and_can_be_cancelled(page):
    button(page, "Open the example").first.click()
    expect(page.get_by_role("heading", name="Yeast cell cycle", level=1)).to_be_visible()
    expect(page.get_by_text("Spellman et al. 1998")).to_be_visible()
    change(page, "Change the method", Resamples="5000")
    button(page, "Run").click()
    provisional = page.get_by_text("Provisional:")
    expect(provisional).not_to_have_text(provisional.inner_text())
    page.reload()
    wait_for(lambda: "CLN2" in (positions(page) or ()))
    button(page, "Cancel").click()
    expect(page.get_by_role("heading", name="The run was cancelled")).to_be_visible()


def test_noise_shows_no_link_and_the_page_says_why(page, tmp_path):
    frame(noise(40, 15)).to_csv(tmp_path / "noise.csv")
    upload(page, tmp_path / "noise.csv")
    run(page)
    expect(page.get_by_role("heading", name="No link to show")).to_be_visible()
    expect(page.locator(".stage").get_by_text("The highest confidence is")).to_be_visible()
    expect(page.locator(".banner")).to_contain_text("Only 15 samples")


def test_names_stay_text(page, tmp_path):
    name = "<img src=x onerror=fail()>"
    chain().set_axis([name, '"]', "C", "D"]).rename_axis("gene").to_csv(tmp_path / "<b>names.csv")
    upload(page, tmp_path / "<b>names.csv")
    expect(page.get_by_role("heading", name="<b>names.csv", level=1)).to_be_visible()
    run(page)
    find_gene(page, "<img")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    wait_until_drawn(page)
    assert set(positions(page)) == {name, '"]', "C"}


def test_relations_tables_what_if_and_a_known_network(page, simulated):
    upload(page, simulated / "expression.tsv")
    page.get_by_label("Method").select_option("bayes")
    change(
        page,
        "Change the method",
        Score="bdeu",
        Resamples="40",
        **{"Required edges": "G01->G02, G02->G01"},
    )
    expect(page.get_by_role("alert")).to_contain_text("cycle")
    page.get_by_label("Required edges").fill("G01->G02")
    page.keyboard.press("Enter")
    run(page)
    find_gene(page, "G02")
    expect(page.get_by_text("Cut into levels at")).to_be_visible()
    expect(page.get_by_role("table", name="Fitted parameters")).to_contain_text("P(medium)")

    button(page, "Tables").click()
    for relation in ("Markov relation", "order relation", "link"):
        page.get_by_role("group", name="What to draw").get_by_role("button", name=relation).click()
        expect(count_line(page)).to_contain_text(relation)
        wait_until_drawn(page)
    button(page, "Source").click()
    first = page.get_by_role("table", name="The links shown").get_by_role("row").nth(1)
    expect(first).to_contain_text("G01")
    first.click()
    wait_for(
        lambda: (
            "G01" in in_drawing(page, "cy.$('.chosen').connectedNodes().map(n => n.data('label'))")
        )
    )
    button(page, "Dominant genes").click()
    expect(page.get_by_role("table", name="Dominant genes")).to_contain_text("G01")

    button(page, "What if").click()
    find_gene(page, "G01", "Add a gene")
    page.get_by_label("Value of G01").fill("high")
    expect(page.get_by_role("table", name="Predicted changes")).to_contain_text("G02")
    wait_for(lambda: in_drawing(page, "cy.nodes('[?fill]').length"))
    page.get_by_label("How G01 gets its value").select_option("observe")
    expect(page.get_by_text("The probability of these values")).to_contain_text("0.33")

    button(page, "Compare").click()
    page.get_by_label("Choose a known network").set_input_files(simulated / "truth.tsv")
    expect(page.get_by_role("img", name="Precision against recall")).to_be_visible()
