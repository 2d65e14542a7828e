"""The default analysis of the yeast example through each interface, beside one pyAgrum network."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import genewire
from benchmarks.common import peak_megabytes, show, timed
from benchmarks.one_network import yeast
from benchmarks.peers import agrum_climb
from tests.support.server import Server, button, chromium, in_drawing, signed_in, wait_for
from tests.support.shared import YEAST, known_pair_confidences

MATRIX = YEAST / "expression.tsv"


def in_browser(server: Server) -> tuple[float, float]:
    with chromium() as browser:
        page = signed_in(browser, server)
        page.get_by_label("Choose a file").set_input_files(MATRIX)
        page.get_by_role("img", name="A box plot").wait_for()
        began = time.perf_counter()
        button(page, "Run").click()
        wait_for(lambda: in_drawing(page, "cy.edges().length"))
        provisional = time.perf_counter() - began
        wait_for(lambda: button(page, "Share").count() and in_drawing(page, "cy.edges().length"))
        return provisional, time.perf_counter() - began


def main() -> None:
    def command(*arguments):
        return timed(
            lambda: subprocess.run(
                [sys.executable, "-m", "genewire", *arguments], check=True, capture_output=True
            )
        )[0]

    network = genewire.infer(genewire.example())
    print(network, known_pair_confidences(network), sep="\n")
    seconds = {"library": timed(lambda: genewire.infer(MATRIX))[0]}
    seconds["library, with times"] = timed(lambda: genewire.infer(genewire.example()))[0]
    with tempfile.TemporaryDirectory() as folder:
        out = f"--out={folder}/edges.tsv"
        seconds["command line"] = command("infer", MATRIX, out)
        command("simulate", f"--out={folder}", "--genes=20")
        seconds["command line, 20 genes"] = command("infer", f"{folder}/expression.tsv", out)
        seconds["--help"] = command("--help")
        server = Server(Path(folder, "data"))
        seconds["serve, until ready"] = timed(server.start)[0]
        try:
            runs = [in_browser(server) for _ in range(3)]
            seconds["browser, provisional"], seconds["browser, finished"] = map(
                statistics.median, zip(*runs, strict=True)
            )
            dataset = server.upload(MATRIX).json()["id"]
            seconds["HTTP"] = timed(lambda: server.edges(server.submit(dataset)))[0]
            show(
                [
                    {"process": child.cmdline()[-1], "peak MB": peak_megabytes(child.pid)}
                    for child in server.children()
                ]
            )
        finally:
            server.stop()
    seconds["pyAgrum, one network"] = agrum_climb(yeast()[1], 3)[0]
    show([{"what": what, "seconds": value} for what, value in seconds.items()])


if __name__ == "__main__":
    main()
