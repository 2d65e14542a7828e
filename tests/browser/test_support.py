from playwright.sync_api import expect

import genewire
from genewire.simulate import simulate
from tests.browser.steps import change, find_gene, run, serious_violations


def test_the_choice_is_explained_and_a_link_shows_each_methods_support(page, server, tmp_path):
    simulate("steady", genes=20, knockouts=20).save(tmp_path)
    matrix, sheet = tmp_path / "expression.tsv", tmp_path / "samples.tsv"
    page.goto(f"{server.url}/datasets/{server.upload(matrix, samples=sheet).json()['id']}")
    expect(page.get_by_text("Chosen for your data: Consensus")).to_contain_text("perturbations")
    change(page, "Change the method", Resamples="20", Shuffles="0")
    run(page)
    expect(page.get_by_text("Method: consensus")).to_contain_text("perturbations")

    best = genewire.infer(matrix, samples=sheet, resamples=20, shuffles=0).edges.iloc[0]
    find_gene(page, best["source"])
    page.locator(".neighbours button", has_text=best["target"]).first.click()
    bars = page.get_by_role("region", name="Support from each method").locator("div")
    expect(bars).to_have_count(4)
    for title, column in (("Bayesian network", "bayes"), ("Perturbation", "perturbation")):
        bar = bars.filter(has=page.get_by_text(title, exact=True)).locator("progress")
        expect(bar).to_have_js_property("value", float(best[f"support_{column}"]))
    assert not serious_violations(page)
