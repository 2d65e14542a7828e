import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    count_line,
    download,
    find_gene,
    open_run,
    positions,
    serious_violations,
    settled,
    wait_until_drawn,
)
from tests.support.data import chain, frame, noise
from tests.support.server import button, in_drawing, wait_for

LOOK = "[cy.zoom(), cy.pan(), cy.nodes().map(n => [n.id(), n.data('color'), n.classes()]).sort()]"
FOCUSED = """() => {
  const { ariaLabel, labels, textContent } = document.activeElement;
  return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
}"""


@pytest.fixture(scope="module")
def runs(server, simulated):
    dataset = server.upload(simulated / "expression.tsv").json()["id"]
    return [server.submit(dataset, resamples=40, seed=seed, max_parents=seed) for seed in (4, 1)]


def hub(page):
    return in_drawing(page, "cy.nodes().max(node => node.degree()).ele.data('label')")


def test_focus_expansion_paths_and_undo(page, server, runs):
    open_run(page, server, runs[0])
    everything, centre = positions(page), hub(page)
    near = f"cy.$('[label = \"{centre}\"]').closedNeighborhood()"
    first, second = (
        set(in_drawing(page, f"{genes}.nodes().map(node => node.data('label'))"))
        for genes in (near, f"{near}.closedNeighborhood()")
    )
    find_gene(page, centre)
    for step, expected in (("Focus", first), ("Expand by one step", second)):
        button(page, step).click()
        wait_until_drawn(page)
        assert set(positions(page)) == expected
    button(page, "Tables").click()
    button(page, "Genes").click()
    expect(page.get_by_role("table")).to_have_attribute("aria-rowcount", str(len(second) + 1))
    page.get_by_role("searchbox").fill(centre.lower())
    expect(page.get_by_role("table")).to_have_attribute("aria-rowcount", "2")

    button(page, "Details").click()
    far = min(second - first)
    find_gene(page, far, "Find paths to")
    expect(
        page.get_by_role("heading", name=re.compile(rf"^{centre}, .*, {far}: ")).first
    ).to_be_visible()
    for _ in range(4):
        button(page, "Undo").click()
    wait_until_drawn(page)
    assert positions(page) == everything
    expect(button(page, "Undo")).to_be_disabled()


def test_the_address_restores_filters_colours_pins_and_zoom_set_by_keyboard(page, server, runs):
    open_run(page, server, runs[0])
    gene, before = hub(page), positions(page)

    def press_on(name, *keys):
        for _ in range(80):
            if page.evaluate(FOCUSED) == name:
                return [page.keyboard.press(key) for key in keys]
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {name}")

    press_on("Find a gene", *gene, "Enter")
    press_on("Filter", "Enter")
    press_on("Sign", "ArrowDown", "Escape")
    press_on("The network", "Shift+ArrowRight", "-", "ArrowUp")
    pinned = positions(page)[gene]
    assert pinned["x"] > before[gene]["x"]
    press_on("Appearance", "Enter")
    press_on("Circular", "Enter")
    press_on("Colour genes by", "ArrowDown", "Escape")
    press_on("Zoom in", "Enter")
    press_on("Least confidence", "ArrowRight", "ArrowRight")
    press_on("Tables", "Enter")
    press_on("Chance", "Tab", "ArrowDown", "Enter")
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Module 1")
    wait_for(lambda: page.evaluate("/selection=[^&]*%2C/.test(location.hash)"))
    wait_until_drawn(page)
    seen = positions(page), in_drawing(page, LOOK), count_line(page).inner_text()
    assert seen[0][gene] == pinned
    page.reload()
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Module 1")
    wait_until_drawn(page)
    assert (positions(page), in_drawing(page, LOOK), count_line(page).inner_text()) == seen
    expect(page.get_by_role("row", selected=True)).to_be_visible()


def test_every_screen_passes_axe_in_light_and_dark(page, server, runs, tmp_path):
    def check():
        expect(page.locator(".spinner:visible")).to_have_count(0)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert not serious_violations(page), (page.url, scheme)

    open_run(page, server, runs[0])
    find_gene(page, hub(page))
    button(page, "Filter").click()
    check()
    page.locator(".neighbours button").first.click()
    check()
    button(page, "Modules").click()
    expect(page.get_by_role("img", name="heat map")).to_be_visible()
    numbers = server.client.get(f"/api/jobs/{runs[0]}/modules").json()["numbers"]
    members = [f"G{gene:02d}" for gene, module in enumerate(numbers, 1) if module == 1]
    (tmp_path / "sets.gmt").write_text("\t".join(["<b>first", "", *members]))
    page.get_by_label("Choose a GMT file").set_input_files(tmp_path / "sets.gmt")
    expect(page.get_by_role("row", name="<b>first")).to_contain_text(
        f"{len(members)}/{len(members)}"
    )
    check()
    button(page, "Compare").click()
    page.get_by_label("Another run").select_option(runs[1])
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Only in the other run")
    check()
    for name in ("Tables", "What if", "Download"):
        button(page, name).click()
        check()
    button(page, "Close").click()
    button(page, "Share").click()
    check()
    for path in (f"datasets/{server.job(runs[0])['dataset']}", "", "links", "members"):
        page.goto(f"{server.url}/{path}")
        expect(page.get_by_role("heading").first).to_be_visible()
        check()
    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    check()


def test_the_html_file_opens_offline_on_the_same_view(page, browser, server, tmp_path):
    name = "</script><b>"
    chain().set_axis([name, "B", "C", "D"]).to_csv(tmp_path / "names.csv")
    dataset = server.upload(tmp_path / "names.csv").json()["id"]
    open_run(page, server, server.submit(dataset, resamples=20), "#threshold=0.8&layout=circular")
    button(page, "Download").click()
    page.get_by_label("With the values").check()
    with page.expect_download() as started:
        button(page, "One HTML file").click()
    started.value.save_as(tmp_path / "result.html")
    with browser.new_context(offline=True) as context:
        copy = context.new_page()
        copy.goto((tmp_path / "result.html").as_uri())
        wait_until_drawn(copy)
        assert positions(copy) == positions(page)
        expect(copy.get_by_role("slider")).to_have_value("0.8")
        find_gene(copy, name)
        copy.locator(".neighbours button").first.click()
        expect(copy.get_by_role("img", name="The two genes").locator("circle")).to_have_count(300)
        expect(copy.get_by_role("region", name="Given the other")).to_contain_text("correlation")
        button(copy, "Modules").click()
        expect(copy.get_by_role("img", name="heat map")).to_be_visible()
        assert name in download(copy, "TSV").read_text()
        assert "&#60;/script" in download(copy, "SVG").read_text()


def test_the_weakest_of_many_lines_can_be_clicked(page, server, tmp_path):
    frame(noise(250, 20)).to_csv(tmp_path / "noise.csv")
    job = server.submit(
        server.upload(tmp_path / "noise.csv").json()["id"], resamples=40, shuffles=0
    )
    server.finish(job)
    network = server.client.get(f"/api/jobs/{job}/network").json()
    assert len(network["source"]) > 600
    ends = [network["genes"][network[end][600]] for end in ("source", "target")]
    pins = f'{{"{ends[0]}":[9000,0],"{ends[1]}":[9000,400]}}'
    open_run(page, server, job, f"#threshold=0&pinned={pins}&zoom=1&center=[9000,200]")
    assert in_drawing(page, "cy.$id('e600').empty()")
    page.get_by_role("img", name="The network").click()
    expect(page.get_by_role("heading", name=re.compile(f"{ends[0]} . {ends[1]}"))).to_be_visible()
    settled(page)
    assert in_drawing(page, "cy.$id('e600').hasClass('chosen')")
