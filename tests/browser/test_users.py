"""The four journeys of genewire's users, from a file to a figure or a review."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pypdf
import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    change,
    count_line,
    download,
    find_gene,
    open_run,
    positions,
    run,
    serious_violations,
    settled,
    upload,
    wait_until_drawn,
)
from tests.support.data import chain, frame, noise
from tests.support.server import button, in_drawing


def parts_of(figure):
    """The elements of an exported SVG, by group."""
    groups = ElementTree.parse(figure).findall("{*}g")
    return {group.get("id").split("-")[0]: list(group) for group in groups}


def texts(elements):
    return {element.text for element in elements if element.text}


def paste(page, title, names):
    page.get_by_role("group", name=title).get_by_role("button", name="Paste").click()
    page.get_by_label("Gene names").fill("\n".join(names))
    button(page, "Use these genes").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_own_counts_become_a_figure_that_matches_the_screen(page, tmp_path):
    names = ["NF-κB", "=A1", "<b>(x)", "1-Mar"]
    logs = pd.concat([chain(80).set_axis(names), frame(noise(60, 80, 1))])
    counts = np.random.default_rng(0).poisson(np.exp(6 + 0.5 * logs))
    frame(counts, list(logs.index)).astype(int).to_csv(tmp_path / "counts.csv")
    upload(page, tmp_path / "counts.csv")
    paste(page, "Gene list", [*names, "gene001"])
    paste(page, "Regulator list", names[:2])
    run(page)
    page.get_by_role("slider").fill("0.9")
    expect(count_line(page)).to_contain_text("2 links")
    wait_until_drawn(page)

    parts = parts_of(download(page, "SVG"))
    assert texts(parts["labels"]) == set(names[:3])
    assert {"Rise together", "One rises as the other falls"} <= texts(parts["legend"])
    arrows = [part for part in parts["edges"] if part.tag.endswith("polygon")]
    assert len(arrows) == in_drawing(page, "cy.edges('.decided').length") > 0
    centres = [float(gene.get(axis)) for gene in parts["genes"] for axis in ("cx", "cy")]
    on_screen = "cy.nodes().map(n => [n.renderedPosition().x, n.renderedPosition().y]).flat()"
    assert sorted(centres) == pytest.approx(sorted(in_drawing(page, on_screen)), abs=0.01)
    [sheet] = pypdf.PdfReader(download(page, "PDF"), strict=True).pages
    assert all(name in sheet.extract_text() for name in [*names[:3], "Rise together"])
    assert not sheet.images
    png = download(page, "PNG").read_bytes()
    assert png.startswith(b"\x89PNG") and int.from_bytes(png[16:20]) >= 4000

    button(page, "Download").click()
    expect(page.get_by_role("textbox", name="Methods paragraph")).to_have_value(
        re.compile(r"5 genes and 80 samples.*[Ll]og.*200 resamples.*0\.9 kept 2 links", re.DOTALL)
    )


def test_a_geo_series_is_checked_against_known_interactions(page, tmp_path):
    values = (chain(90) + 8).set_axis([f"{number}_at" for number in range(4)])
    values = values.set_axis([f"GSM{number}" for number in range(90)], axis=1)
    tissues = ["tissue: liver"] * 70 + ["tissue: lung"] * 20
    (tmp_path / "GSE1_series_matrix.txt").write_text(
        "!Series_title\tMade up\n"
        + "\t".join(["!Sample_geo_accession", *values])
        + "\t".join(["\n!Sample_characteristics_ch1", *tissues])
        + "\n!series_matrix_table_begin\n"
        + values.rename_axis("ID_REF").to_csv(sep="\t")
        + "!series_matrix_table_end\n"
    )
    (tmp_path / "probes.csv").write_text("id,symbol\n0_at,MYC\n1_at,CDK4\n2_at,RB1\n3_at,ALB\n")
    (tmp_path / "known.csv").write_text("source,target\nmyc,cdk4\nMYC,ALB\n")
    upload(page, tmp_path / "GSE1_series_matrix.txt")
    change(page, "Change the preparation", **{"Only samples where": "tissue=liver"})
    page.get_by_label("Upload the annotation").set_input_files(tmp_path / "probes.csv")
    expect(page.get_by_role("group", name="Annotation")).to_contain_text("4 rows")
    run(page)
    expect(page.get_by_text("4 genes and 70 samples")).to_be_visible()
    button(page, "Compare").click()
    page.get_by_label("Choose a known network").set_input_files(tmp_path / "known.csv")
    expect(page.get_by_role("complementary")).to_contain_text(
        re.compile("In both1.*Only in this run1Only in the known network1Precision50%")
    )
    settled(page)
    parts = parts_of(download(page, "SVG"))
    assert texts(parts["labels"]) == {"MYC", "CDK4", "RB1", "ALB"}
    assert len({part.get("stroke") for part in parts["edges"]} - {None}) == 3
    assert "Only in the known network" in texts(parts["legend"])


def test_a_time_course_in_a_workbook_becomes_a_signed_diagram(page, tmp_path):
    a, b, c = noise(3, 60)
    b = np.roll(a, 1) + 0.3 * b
    frame([a, b, 0.3 * c - b], "ABC").to_excel(tmp_path / "course.xlsx")
    upload(page, tmp_path / "course.xlsx")
    button(page, "Edit").click()
    columns = {"series": ["x"] * 30 + ["y"] * 30, "time": [str(n % 30) for n in range(60)]}
    for name, cells in columns.items():
        page.get_by_label("New column").fill(name)
        button(page, "Add a column").click()
        page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(cells))
        page.get_by_label(f"{name} of sample0", exact=True).press("Control+v")
    button(page, "Save the sheet").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    change(page, "Change the method", **{"Required edges": "B->C", "Resamples": "50"})
    run(page)
    button(page, "Appearance").click()
    button(page, "Layered").click()
    wait_until_drawn(page)
    place = positions(page)
    assert place["A"]["y"] < place["B"]["y"] < place["C"]["y"]
    legend = texts(parts_of(download(page, "SVG"))["legend"])
    assert {"With a time lag", "Required by you", "One rises as the other falls"} <= legend

    find_gene(page, "A")
    page.get_by_role("button", name="A → B (lag 1)").click()
    expect(page.get_by_role("img", name="over time")).to_contain_text("Time")
    button(page, "Scatter").click()
    expect(page.get_by_role("img", name="The two genes")).to_contain_text("1 time point earlier")
    expect(page.get_by_role("region", name="Given the other parents")).to_contain_text("Yes.")
    button(page, "Filter").click()
    page.get_by_label("Same time").uncheck()
    assert set(pd.read_csv(download(page, "TSV"), sep="\t")["lag"]) == {1}


def test_a_reviewer_inspects_a_link_on_a_phone_and_the_author_reruns(
    page, browser, server, tmp_path
):
    chain().to_csv(tmp_path / "chain.csv")
    job = server.submit(server.upload(tmp_path / "chain.csv").json()["id"], resamples=30, seed=4)
    open_run(page, server, job)
    wish = {"with_values": True, "view": {"selection": ["C", "B"]}}
    link = server.client.post(f"/api/jobs/{job}/shares", json=wish).json()["url"]
    size = {"width": 375, "height": 740}
    with browser.new_context(viewport=size, is_mobile=True, has_touch=True) as context:
        phone = context.new_page()
        phone.goto(link)
        expect(phone.get_by_role("heading", name=re.compile("^[BC] . [BC]$"))).to_be_visible()
        find_gene(phone, "a")
        phone.get_by_role("button", name=re.compile("^[AB] . [AB]")).tap()
        expect(phone.get_by_text(re.compile("Found in (29|30) of 30 resamples"))).to_be_visible()
        expect(phone.get_by_role("img", name="The two genes").locator("circle")).to_have_count(300)
        assert phone.evaluate("document.documentElement.scrollWidth") == 375
        assert phone.locator(".canvas").bounding_box()["height"] > 300
        assert not serious_violations(phone)
        aspects = {
            k: v
            for part in json.loads(download(phone, "CX2").read_bytes())
            for k, v in part.items()
        }
        placed = {node["v"]["name"]: {"x": node["x"], "y": node["y"]} for node in aspects["nodes"]}
        assert placed == positions(phone)

    page.get_by_role("link", name="Run again").click()
    run(page)
    again = page.url.partition("#")[0].rpartition("/")[2]
    assert again != job and server.edges(again) == server.edges(job)
