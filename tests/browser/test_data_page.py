import pytest
from playwright.sync_api import expect

from tests.browser.steps import change, positions, run, upload, wait_until_drawn
from tests.data.samples import FILES
from tests.data.test_real_files import FILES as REAL_FILES
from tests.support.data import frame, noise
from tests.support.server import button


def test_a_bad_file_is_explained_and_a_turned_one_can_be_swapped(page, tmp_path):
    (tmp_path / "bad.csv").write_text("gene,a,b\nA,1,2\nB,3,x\nC,1,2\n")
    upload(page, tmp_path / "bad.csv")
    expect(page.get_by_role("alert")).to_contain_text('line 3: B has "x" for b')
    frame(noise(9, 3), [f"a{row}" for row in range(9)]).set_axis(["b1", "b2", "b3"], axis=1).to_csv(
        tmp_path / "turned.csv"
    )
    upload(page, tmp_path / "turned.csv")
    button(page, "Swap rows and columns").click()
    expect(page.get_by_role("region", name="What was read")).to_contain_text("3 genes9 samples")


def test_sheets_and_orientation(page, tmp_path):
    (tmp_path / "book.xlsx").write_bytes(FILES["workbook"])
    upload(page, tmp_path / "book.xlsx")
    page.get_by_label("Sheet", exact=True).select_option("Other")
    expect(page.get_by_role("row", name="CLN2")).to_contain_text("1.25")
    button(page, "Swap genes and samples").click()
    expect(page.get_by_role("region", name="What was read")).to_contain_text("6 genes8 samples")


def test_lists_the_sample_grid_and_settings_reach_the_result(page, simulated):
    upload(page, simulated / "expression.tsv")
    for picture in ("A clustered heat map", "A box plot", "principal components"):
        expect(page.get_by_role("img", name=picture)).to_be_visible()
    page.get_by_role("group", name="Gene list").get_by_role("button", name="Paste").click()
    page.get_by_label("Gene names").fill("g01, G02, G03, G04, G05, typo")
    button(page, "Use these genes").click()
    expect(page.get_by_text("1 name that the matrix lacks")).to_contain_text("typo")

    button(page, "Edit").click()
    page.get_by_label("New column").fill("batch")
    button(page, "Add a column").click()
    page.evaluate("text => navigator.clipboard.writeText(text)", "x\ny\n" * 60)
    page.get_by_label("batch of sample1", exact=True).press("Control+v")
    page.get_by_label("Use sample2", exact=True).uncheck()
    button(page, "Save the sheet").click()
    expect(page.get_by_text("5 genes from 119 samples")).to_be_visible()
    expect(page.get_by_label("Colour by")).to_have_value("batch")

    change(page, "Change the preparation", **{"Most missing": "2"})
    expect(page.get_by_role("alert")).to_contain_text("max_missing")
    button(page, "Restore the defaults").click()
    run(page)
    expect(page.get_by_text("Regressed batch out of every gene")).to_be_visible()


@pytest.mark.parametrize(
    "name", [name for name, file in REAL_FILES.items() if "companion" not in file["outcome"]]
)
def test_real_files(page, shared, name):
    upload(page, shared / "files" / name)
    if REAL_FILES[name]["outcome"] == "load":
        size = "{genes:,} genes{samples:,} samples".format(**REAL_FILES[name])
        expect(page.get_by_role("region", name="What was read")).to_contain_text(size)
        expect(button(page, "Run")).to_be_enabled()
    else:
        expect(page.get_by_role("alert")).to_contain_text("supplementary files")


def test_a_geo_data_set_becomes_a_network_of_symbols(page, shared):
    upload(page, shared / "files/GDS507.soft.gz")
    page.get_by_label("Upload the annotation").set_input_files(shared / "files/GPL97.annot.gz")
    expect(page.get_by_text("no gene symbol, or several")).to_be_visible()
    run(page)
    wait_until_drawn(page)
    assert positions(page)
    assert not [label for label in positions(page) if label.endswith("_at")]
