"""Time every feature, and print the tables of docs/benchmarks/speed.md."""

import argparse
import compileall
import signal
import sys
from importlib import import_module

from benchmarks.common import timed
from benchmarks.speed.bench import Bench
from benchmarks.speed.tables import figure, markdown, write_into_page
from tests.support.shared import ROOT

USUAL = {
    "start": "start.starting",
    "journeys": "journeys.journeys",
    "readers": "readers.matrices",
    "companions": "readers.companions",
    "preparation": "preparation.steps",
    "methods": "methods.methods",
    "queries": "results.queries",
    "exports": "results.exports",
    "pages": "pages.pages",
    "slider": "pages.slider",
}
ON_REQUEST = {
    "one-network": "peers.one_network",
    "whole-analysis": "peers.whole_analysis",
    "information": "peers.information",
    "sem-fit": "peers.sem_fit",
    "genome": "scale.genome",
    "sem-scale": "scale.structural_equations",
    "sem-memory": "scale.thousand_genes",
    "largest-file": "limits.largest_file",
    "refusals": "limits.refusals",
    "sharing": "scheduling.sharing",
    "workers": "scheduling.scaling",
    "coordination": "scheduling.coordination",
    "viewers": "viewers.viewers",
}
PARTS = USUAL | ON_REQUEST


def _told(rows) -> list[dict]:
    """Each row also goes to standard error, to show progress."""
    kept = []
    for row in rows:
        print(*map(figure, row.values()), sep="; ", file=sys.stderr)
        kept.append(row)
    return kept


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"By default: {', '.join(USUAL)}. On request: {', '.join(ON_REQUEST)}.",
    )
    parser.add_argument("--write", action="store_true", help="Replace the tables in the page.")
    wishes = parser.parse_args()
    if unknown := set(wishes.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}. Choose from {', '.join(PARTS)}.")
    for folder in ("core", "backend", "worker"):  # as an install does
        compileall.compile_dir(ROOT / folder, quiet=1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server is stopped
    with Bench() as bench:
        for part in wishes.parts or USUAL:
            module, function = PARTS[part].split(".")
            measure = getattr(import_module(f"benchmarks.speed.{module}"), function)
            seconds, table = timed(lambda measure=measure: markdown(_told(measure(bench))))
            print(f"<!-- {part} -->\n\n{table}", flush=True)
            print(f"{part} took {seconds:.0f} s.\n", file=sys.stderr)
            if wishes.write:
                write_into_page(part, table)


if __name__ == "__main__":
    main()
