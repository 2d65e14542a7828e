"""Every page, panel and download in the browser."""

import statistics

from benchmarks.speed.bench import SIZES
from benchmarks.speed.browsing import DATA_SHOWN, DRAWN
from benchmarks.speed.results import gene_sets
from tests.browser.steps import find_gene
from tests.support.server import button
from tests.support.shared import YEAST

_STEP = """async (value) => {
  const slider = document.querySelector("input[type=range]");
  const began = performance.now();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(slider, value);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  return (await painted(".canvas")) - began;
}"""


def _outside_the_explorer(bench, tab, job: str):
    page = tab.page
    for name, path in {"Home": "", "Links": "links", "Members": "members"}.items():
        yield f"{name} page", tab.open(path)
    yield "Data page", tab.open(f"datasets/{bench.server.job(job)['dataset']}", DATA_SHOWN)
    page.get_by_text("Change the preparation").click()
    choice = page.get_by_label("Normalise", exact=True)
    yield "A change of preparation", tab.do(lambda: choice.select_option("quantile"), DATA_SHOWN)
    link = bench.ask("POST", f"jobs/{job}/shares").json()["id"]
    yield "A shared view", tab.open(f"s/{link}", DRAWN)


def _exploring(bench, tab, size: str, job: str):
    page, network = tab.page, bench.ask("GET", f"jobs/{job}/network").json()
    source, target = (network["labels"][network[end][0]] for end in ("source", "target"))

    def press(name):
        return tab.do(button(page, name).click)

    def choose(label, path):
        return tab.do(lambda: page.get_by_label(label).set_input_files(path))

    yield "The explorer", tab.open(f"runs/{job}", DRAWN)
    yield "Slider to 0", tab.do(lambda: page.get_by_role("slider").fill("0"))
    yield "The table of edges", press("Tables")
    yield "Sorting it by name", press("Source")
    yield "Searching it", tab.do(lambda: page.get_by_role("searchbox").fill(source))
    yield "The table of genes", press("Genes")
    press("Details")
    yield "Finding a gene", tab.do(lambda: find_gene(page, source))
    yield "Paths", tab.do(lambda: find_gene(page, target, "Find paths to"))
    yield "Undo", press("Undo")
    yield "An edge's evidence", tab.do(page.locator(".neighbours button").first.click)
    tab.open(f"runs/{job}", DRAWN)
    tab.longest_task()
    yield "Modules", press("Modules")
    yield "Colour by module", tab.do(page.get_by_label("Colour the picture by module").check)
    yield "Enrichment", choose("Choose a GMT file", gene_sets(bench, network["genes"]))
    press("What if")
    find_gene(page, source, "Add a gene")
    value = page.get_by_label(f"Value of {source}")
    yield "What if", tab.do(lambda: value.fill("1"), "[aria-label='Predicted changes']")
    other = bench.result("steady", size, "correlation")
    page.reload()
    press("Compare")
    tab.longest_task()
    yield "Another run", tab.do(lambda: page.get_by_label("Another run").select_option(other))
    truth = bench.simulated("steady", size)["file"].with_name("truth.tsv")
    yield "A known network", choose("Choose a known network", truth)


def _downloading(tab, job: str):
    def download(name):
        with tab.page.expect_download():
            button(tab.page, name).click()

    tab.open(f"runs/{job}", DRAWN)
    button(tab.page, "Download").click()
    tab.longest_task()
    for name in ("SVG", "PDF", "PNG", "TSV", "One HTML file"):
        yield f"Download: {name}", tab.do(lambda name=name: download(name))


def _other_results(bench, tab, size: str):
    page, ode = tab.page, bench.result("series", size, "ode")
    yield "A time course", tab.open(f"runs/{ode}", DRAWN)
    yield "Loops", tab.do(button(page, "Loops").click)
    button(page, "Knockout").click()
    network = bench.ask("GET", f"jobs/{ode}/network").json()
    gene = network["labels"][network["source"][0]]
    yield "A knockout", tab.do(lambda: find_gene(page, gene, "Knock out a gene"))
    conditions = bench.result("conditions", size, "stepwise-sem")
    yield "Two conditions", tab.open(f"runs/{conditions}", DRAWN)
    for name in ("Side by side", "Differences"):
        yield name, tab.do(button(page, name).click)


def _measured(bench, size: str) -> dict:
    job = bench.result("steady", size, "bayes", copy=1)
    with bench.tab() as tab:
        tours = (
            _exploring(bench, tab, size, job),
            _downloading(tab, job),
            _other_results(bench, tab, size),
            _outside_the_explorer(bench, tab, job),
        )
        return {what: (seconds, tab.longest_task()) for tour in tours for what, seconds in tour}


def pages(bench):
    small, large = (_measured(bench, size) for size in SIZES)
    for what, (seconds, longest) in large.items():
        longest = round(longest) or "under 50"
        yield {"Action": what, "Seconds": (small[what][0], seconds), "Longest task, ms": longest}


def slider(bench):
    job = bench.run(bench.upload({"file": YEAST / "expression.tsv"}), "bayes")
    least = int(100 * bench.ask("GET", f"jobs/{job}/network").json()["confidence"][2999]) / 100
    address, steps = f"runs/{job}#threshold={least}&arranged={least}&most=3000", []
    with bench.tab() as tab:
        firsts = [1000 * tab.open(address, DRAWN) for _ in range(5)]
        for step in [1, 2, 3, 4, 5, 4, 3, 2, 1, 0] * 3:
            tab.page.wait_for_timeout(250)
            steps.append(tab.page.evaluate(_STEP, round(least + step / 100, 2)))
    for what, times in {"First picture": firsts, "Slider step": steps}.items():
        yield {"What": what, "Median, ms": statistics.median(times), "Slowest, ms": max(times)}
