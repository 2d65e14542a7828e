"""The thesis's comparisons of two-condition methods, over sample size and noise.

python -m benchmarks.accuracy.sem_comparisons [PICTURE.png]

Each method is one plain fit, without the safe procedure, so that only the methods differ.
"""

import sys

import pandas as pd
from matplotlib.figure import Figure

from benchmarks.common import show
from benchmarks.sem_common import mean_scores

COMPARISONS = [("diffssem", "naive"), ("rebda", "rednet"), ("bfdsem", "rednet", "fssem")]
METHODS = list(dict.fromkeys(method for methods in COMPARISONS for method in methods))
USUAL = {"cyclic": True, "conditions": 2, "samples": 150, "noise": 0.1, "edges_per_gene": 2}
AXES = {"samples": (80, 150, 300, 500), "noise": (0.01, 0.1, 0.25, 0.5)}
STYLES = {"PD": "-o", "FDR": "--s"}


def measure():
    points = {tuple((USUAL | {axis: x}).items()) for axis, xs in AXES.items() for x in xs}
    return pd.DataFrame(
        {"method": method, **dict(point)}
        | mean_scores(method, dict(point), range(10), resamples=0, safe=False)
        for method in METHODS
        for point in sorted(points)
    )


def draw(table, path):
    figure = Figure(figsize=(13, 8), layout="constrained")
    panels = [(prefix, axis) for prefix in ("", "diff ") for axis in AXES]
    for methods, row in zip(COMPARISONS, figure.subplots(3, 4, sharey=True), strict=True):
        for (prefix, axis), plot in zip(panels, row, strict=True):
            fixed = next(other for other in AXES if other != axis)
            for method in methods:
                line = table[(table["method"] == method) & (table[fixed] == USUAL[fixed])]
                for rate, style in STYLES.items():
                    look = {"color": f"C{METHODS.index(method)}", "label": f"{method} {rate}"}
                    plot.plot(line[axis], line[prefix + rate], style, markersize=4, **look)
            plot.set(xlabel=axis, title="Differences" if prefix else "Edges", ylim=(-0.03, 1.03))
        row[0].legend(loc="center", fontsize="small")
    figure.savefig(path, dpi=80)


if __name__ == "__main__":
    measured = measure()
    rates = ["PD", "FDR", "diff PD", "diff FDR"]
    show(measured[["method", *AXES, *rates]])
    show(measured.groupby("method", sort=False)[rates].mean().round(3).reset_index())
    draw(measured, sys.argv[1] if sys.argv[1:] else "sem-comparisons.png")
