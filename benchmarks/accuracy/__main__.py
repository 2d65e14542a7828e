"""Score genewire's methods and three peers on known networks.

Runs whatever the cache lacks, then prints all that it holds for the chosen tasks.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.accuracy.checks import checks
from benchmarks.accuracy.measure import OURS, PEER_NAMES, Cache, measure
from benchmarks.accuracy.tables import replace_tables, tables
from benchmarks.accuracy.tasks import DATA, SEED, Task, matching, tasks
from tests.support.shared import ROOT

PAGE = ROOT / "docs/benchmarks/accuracy.md"
METHODS = OURS + PEER_NAMES


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy", description=__doc__)
    add, names = parser.add_argument, {"choices": METHODS, "metavar": "METHOD"}
    add("--methods", nargs="*", **names, help="run only these; with none, only print")
    add("--again", nargs="+", default=[], **names, help="run these even if they are cached")
    add("--tasks", nargs="+", default=[], help="how names start: real, dream4/all, '*/knock'")
    add("--seed", type=int, default=SEED, help="of the simulations")
    add("--jobs", type=int, default=1, help="processes")
    add("--cache", type=Path, default=ROOT / ".accuracy_cache", help="a folder")
    add("--write", action="store_true", help=f"replace the tables in {PAGE.relative_to(ROOT)}")
    return parser.parse_args()


def run(method: str, task: Task, cache: Cache) -> None:
    with threadpool_limits(1):
        result = measure(method, task)
    cache.put(method, task, result)
    if "refused" not in result:
        figure = f"AUPR {result['aupr']:.3f}" if "aupr" in result else f"{result['shown']} shown"
        print(f"{method}, {task.name}: {figure}, {result['seconds']:.1f} s", file=sys.stderr)


def main() -> None:
    asked = arguments()
    cache = Cache(asked.cache)
    scored, checked = (
        tasks(*asked.tasks, seed=asked.seed),
        matching(checks(asked.seed), asked.tasks),
    )
    if not scored + checked:
        names = dict.fromkeys(task.group for task in tasks() + checks(SEED))
        sys.exit(f"No task has such a name. Choose from {', '.join(names)}.")
    if asked.write and (asked.tasks or asked.seed != SEED or not DATA.exists()):
        sys.exit("--write needs every task: leave out --tasks and --seed, and provide ../shared.")
    if not DATA.exists():
        print("Without ../shared/data, only the simulations and the yeast run.", file=sys.stderr)
    usual = [] if asked.again else METHODS
    chosen = {*asked.again, *(usual if asked.methods is None else asked.methods)}
    pairs = [(m, t) for m in METHODS for t in (scored + checked if m == "auto" else scored)]
    with ProcessPoolExecutor(asked.jobs) as pool:
        runs = [
            pool.submit(run, method, task, cache)
            for method, task in pairs
            if method in asked.again or (method in chosen and not cache.get(method, task))
        ]
        try:
            for each in runs:
                each.result()
        finally:
            pool.shutdown(cancel_futures=True)

    made = tables(cache, scored, checked)
    for name, table in made.items():
        print(f"{name}\n\n{table}")
    results = [(method, cache.get(method, task)) for method, task in pairs]
    seconds = dict.fromkeys(METHODS, 0.0)
    for method, result in results:
        seconds[method] += (result or {}).get("seconds", 0)
    print("Processor seconds:", ", ".join(f"{name} {s:.0f}" for name, s in seconds.items() if s))
    if asked.write:
        if lacking := sorted({method for method, result in results if not result}):
            sys.exit(f"Nothing was written. Run these too: {' '.join(lacking)}.")
        PAGE.write_text(replace_tables(PAGE.read_text(), made))


if __name__ == "__main__":
    main()
