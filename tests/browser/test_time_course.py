from playwright.sync_api import expect

import genewire
from tests.browser.steps import change, find_gene, run, serious_violations, settled
from tests.support.server import button


def open_example(page, server):
    dataset = server.client.post("/api/examples/time-course").json()["id"]
    page.goto(f"{server.url}/datasets/{dataset}")


def test_times_are_confirmed_and_the_loop_and_hidden_factor_are_shown(page, server):
    open_example(page, server)
    expect(page.get_by_role("region", name="Times and series")).to_contain_text(
        "Took 8 series with 192 steps"
    )
    assert not serious_violations(page)
    run(page)
    settled(page)
    page.wait_for_function(
        "document.querySelector('.canvas')._cyreg.cy.nodes('[label = \"Hidden 1\"]').length === 1"
    )
    button(page, "Loops").click()
    loop = page.get_by_role("list", name="Feedback loops").get_by_role("button").first
    expect(loop).to_contain_text("G01 → G02")
    expect(loop).to_contain_text("negative")
    loop.click()
    expect(loop).to_have_attribute("aria-pressed", "true")
    button(page, "Details").click()
    find_gene(page, "G02")
    page.get_by_role("button", name="G01 → G02").first.click()
    expect(page.get_by_role("img", name="The two genes’ values over time")).to_be_visible()  # noqa: RUF001
    expect(page.get_by_role("img", name="the fitted curve").locator("path").first).to_be_attached()
    assert not serious_violations(page)


def test_an_ode_result_simulates_a_knockout_and_can_be_run_again(page, server):
    open_example(page, server)
    page.get_by_label("Method").select_option("ode")
    change(page, "Change the method’s settings", Resamples="40")  # noqa: RUF001
    run(page)
    button(page, "Knockout").click()
    find_gene(page, "G01", "Knock out a gene")
    expect(page.get_by_role("img", name="after the knockout")).to_be_visible()
    expect(page.get_by_label("Genes that change")).to_contain_text("G02")
    assert not serious_violations(page)

    job = server.job(page.url.split("/runs/")[1].split("?")[0].split("#")[0])
    wish = {"gene": "G01", "series": "course2"}
    served = server.client.post(f"/api/jobs/{job['id']}/knockout", json=wish).json()
    system = genewire.infer(genewire.example("time-course"), "ode", resamples=40).system()
    own = system.knockout("G01", series="course2").query("gene == 'G02'")["knockout"].tolist()
    assert [gene["knockout"] for gene in served["genes"] if gene["gene"] == "G02"] == [own]

    page.evaluate("localStorage.clear()")
    page.goto(f"{server.url}/datasets/{job['dataset']}?from={job['id']}")
    expect(page.get_by_label("Method")).to_have_value("ode")
    expect(page.get_by_text("Changed: resamples = 40")).to_be_visible()


def test_a_two_level_model_shows_boolean_rules(page, server):
    open_example(page, server)
    page.get_by_label("Method").select_option("dynamic")
    settings = {"Levels by": "bootstrap", "Levels": "2", "Resamples": "20", "Shuffles": "0"}
    change(page, "Change the method’s settings", **settings)  # noqa: RUF001
    run(page)
    find_gene(page, "G01")
    expect(page.get_by_role("region", name="Boolean rule")).to_contain_text("of the steps agree")
