"""The explorer in Chromium: the first picture, slider steps, and the longest task on the page."""

import json
import statistics
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import shared, show, timed
from tests.browser.steps import find_gene, settled
from tests.support.server import Server, button, chromium, in_drawing, signed_in
from tests.support.shared import YEAST

WATCH = """
window.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });
// Resolves after the frame in which the whole scene was painted.
window.painted = async (ready) => {
  do await new Promise(requestAnimationFrame);
  while (!ready(document.querySelector(".canvas")?.dataset ?? {}));
  const channel = new MessageChannel();
  channel.port2.postMessage(0);
  await new Promise((resolve) => (channel.port1.onmessage = resolve));
  return performance.now();
};
window.first = painted(({ drawing, lines }) => drawing === "false" && lines > 0);
"""
STEP = """async (value) => {
  const slider = document.querySelector("input[type=range]");
  const began = performance.now();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(slider, value);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  return (await painted(({ drawing }) => drawing === "false")) - began;
}"""


def opened(browser, server, job, address=""):
    """A page with an empty cache."""
    page = signed_in(browser, server)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.add_init_script(WATCH)
    page.goto(f"{server.url}/runs/{job}{address}")
    return page


def three_thousand_edges(browser, server, job):
    confidence = server.client.get(f"/api/jobs/{job}/network").json()["confidence"]
    least = int(100 * confidence[2999]) / 100
    firsts = []
    for _ in range(5):
        page = opened(browser, server, job, f"#threshold={least}&arranged={least}&most=3000")
        firsts.append(page.evaluate("first"))
        if len(firsts) < 5:
            page.context.close()
    genes, edges = in_drawing(page, "[cy.nodes().length, cy.container().dataset.lines]")
    steps = []
    for step in [1, 2, 3, 4, 5, 4, 3, 2, 1, 0] * 3:
        page.wait_for_timeout(250)
        steps.append(page.evaluate(STEP, round(least + step / 100, 2)))
    page.context.close()
    return [
        {"what": f"first picture, {genes} genes and {edges} edges", **spread(firsts)},
        {"what": f"slider step, from {least} to {least + 0.05:.2f}", **spread(steps)},
    ]


def spread(times):
    return {"median ms": round(statistics.median(times)), "most ms": round(max(times))}


def processor_times(trace):
    """Of each task on a page's main thread. Other programs on the machine hardly change these."""
    events = json.loads(trace)["traceEvents"]
    main = {e["tid"] for e in events if e.get("args", {}).get("name") == "CrRendererMain"}
    return [e.get("tdur", 0) / 1000 for e in events if e["name"] == "RunTask" and e["tid"] in main]


def longest_tasks(browser, server, job):
    page = opened(browser, server, job)
    actions = {
        "open": lambda: (page.reload(), page.evaluate("first")),
        "draw 3,000": lambda: page.get_by_role("button", name="Draw up to").click(),
        "slider to 0": lambda: page.get_by_role("slider").fill("0"),
        "edge table": lambda: button(page, "Tables").click(),
        "sort by name": lambda: button(page, "Source").click(),
        "sort by weight": lambda: button(page, "Weight").click(),
        "search": lambda: page.get_by_role("searchbox").press_sequentially("cln"),
        "gene table": lambda: button(page, "Genes").click(),
        "find a gene": lambda: (button(page, "Details").click(), find_gene(page, "CLN2")),
        "paths": lambda: find_gene(page, "HTA1", "Find paths to"),
        "undo": lambda: button(page, "Undo").click(),
        "modules": lambda: (
            button(page, "Modules").click(),
            page.get_by_label("Colour the picture by module").check(),
        ),
    }
    rows = []
    for what, action in actions.items():
        browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline"])
        action()
        settled(page)
        page.wait_for_timeout(800)
        busiest = max(processor_times(browser.stop_tracing()))
        longest = page.evaluate("Math.max(0, ...tasks.splice(0))")
        rows.append({"what": what, "clock ms": round(longest) or "<50", "CPU ms": round(busiest)})
    page.context.close()
    return rows


def files(server, job):
    """Over HTTP, with every link of the result."""
    address, rows = f"/api/jobs/{job}", []
    print(f"{server.client.get(f'{address}/network').json()['total']:,} links")
    for suffix in ("tsv", "xlsx", "graphml", "sif", "cx2", "cyjs", "html"):
        export = partial(server.client.post, f"{address}/export", json={"format": suffix})
        seconds, answer = timed(export)
        rows.append({"what": suffix, "seconds": seconds, "MB": len(answer.content) / 1e6})
    return rows


def main() -> None:
    full = shared("data/spellman_full")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        yeast = server.submit(server.upload(YEAST / "expression.tsv").json()["id"])
        data = server.upload(full / "expression.tsv.gz", annotation=full / "genes.tsv").json()["id"]
        genome = server.submit(data, max_genes=0, resamples=40, shuffles=1)
        server.finish(yeast, 3600), server.finish(genome, 3600)
        with chromium() as browser:
            show(three_thousand_edges(browser, server, yeast))
            show(longest_tasks(browser, server, genome))
        show(files(server, genome))


if __name__ == "__main__":
    main()
