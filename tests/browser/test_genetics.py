import pandas as pd
from playwright.sync_api import expect

from genewire.simulate.sem import simulate_sem
from tests.browser.steps import find_gene, run, settled, upload
from tests.support.server import button, in_drawing

DRAWN = """() => [...document.querySelectorAll('.canvas')].map(({_cyreg: {cy}}) => ({
  edges: cy.edges().map(edge => `${edge.source().data('label')} ${edge.target().data('label')}`),
  places: Object.fromEntries(cy.nodes().map(node => [node.data('label'), node.position()])),
}))"""


def test_from_genotypes_to_what_differs(page, tmp_path):
    made = simulate_sem(genes=12, samples=150, conditions=2, changed=0.34, seed=3)
    made.save(tmp_path)
    truth = made.truth.assign(name=made.truth["source"] + " " + made.truth["target"])
    gained = truth[truth["weight_1"] == 0].iloc[0]
    # A further gene on the marker of that edge's source, and on no edge.
    eqtl = pd.read_csv(tmp_path / "eqtl.tsv", sep="\t")
    marker = eqtl.set_index("gene")["marker"][gained["source"]]
    eqtl.loc[len(eqtl)] = marker, "TWIN"
    eqtl.to_csv(tmp_path / "eqtl.tsv", sep="\t", index=False)
    values = made.data.to_frame()
    values.loc["TWIN"] = values.iloc[0].sample(frac=1, random_state=0).to_numpy()
    values.to_csv(tmp_path / "expression.tsv", sep="\t")

    upload(page, tmp_path / "expression.tsv")
    page.get_by_label("Upload the sample sheet").set_input_files(tmp_path / "samples.tsv")
    expect(page.get_by_role("group", name="Sample sheet")).to_contain_text("300 rows")
    page.get_by_label("Upload the genotypes").set_input_files(tmp_path / "genotypes.tsv")
    expect(page.get_by_text("Nothing says which marker acts on which gene")).to_be_visible()
    page.get_by_label("Upload the eQTL table").set_input_files(tmp_path / "eqtl.tsv")
    expect(page.get_by_text("Condition 1 is control")).to_be_visible()
    run(page)

    button(page, "Side by side").click()
    expect(page.get_by_role("heading", name="treated")).to_be_visible()
    settled(page)
    control, treated = page.evaluate(DRAWN)
    assert set(control["edges"]) == set(truth["name"][truth["weight_1"] != 0])
    assert set(treated["edges"]) == set(truth["name"][truth["weight_2"] != 0])
    assert control["places"] == treated["places"]

    button(page, "Differences").click()
    tally = page.get_by_role("region", name="Change").get_by_role("status")
    expect(tally).to_have_text("2 gained, 2 lost, 0 changed")
    settled(page)
    assert in_drawing(page, "cy.edges().length") == len(truth)
    page.get_by_label("Least change").fill("1")
    expect(page.get_by_role("region", name="Change")).to_contain_text("At change 1.00 or more")

    button(page, "Changes").click()
    page.get_by_role("cell", name=f"{gained['source']} → {gained['target']}").click()
    button(page, "Details").click()
    expect(page.get_by_role("region", name="In each condition")).to_contain_text(
        "Gained in treated"
    )
    evidence = page.get_by_role("region", name="Genetic evidence")
    expect(evidence.get_by_role("img", name=f"by genotype at {marker}")).to_be_visible()
    expect(evidence.get_by_role("listitem")).to_contain_text("TWIN")
    find_gene(page, "TWIN")
    expect(evidence.get_by_role("listitem")).to_contain_text(gained["source"])
