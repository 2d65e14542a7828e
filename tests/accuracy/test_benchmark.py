import numpy as np
import pandas as pd
import pytest

import genewire
from benchmarks.accuracy.measure import Cache, by_confidence, judge_view, measure
from benchmarks.accuracy.tables import replace_tables, tables
from benchmarks.accuracy.tasks import Task, aupr, evidence, tasks

EDGES = pd.DataFrame(
    [
        ("a", "b", 1, 1),
        ("c", "b", 0.8, 0.5),
        ("c", "a", 0.6, 1),
        ("b", "a", 0.3, 1),
        ("d", "c", 0.25, 1),
    ],
    columns=["source", "target", "confidence", "direction"],
)


def small(**how):
    data = genewire.Dataset(np.zeros((4, 3)), list("abcd"), list("xyz"), "simulated")
    truth = pd.DataFrame(map(list, ["ab", "ac", "bc", "bd"]), columns=["source", "target"])
    return Task("made/up/1", lambda: (data, truth), **how)


def test_average_precision_keeps_ties_and_scores_only_the_known_sources():
    # a>b is true, c>a false, b>c and c>b tie, two more are false, and the last six tie at zero.
    matrix = evidence(EDGES, small())
    assert aupr(matrix, small()) == pytest.approx((1 + 2 / 4 + 2 * 4 / 12) / 4)
    assert aupr(matrix, small(only_known_sources=True)) == pytest.approx((1 + 1 + 2 * 4 / 6) / 4)


def test_links_count_once_whichever_way_they_point():
    assert by_confidence(EDGES, small()) == [[0, 1], [1, 1], [1, 1], [1, 1]]
    assert by_confidence(EDGES, small(only_known_sources=True))[0] == [0, 0]
    assert judge_view(EDGES, small()) == [[3, 4], [1, 2]]


def test_cached_figures_replace_the_tables_of_a_page(tmp_path):
    cache, chosen = Cache(tmp_path), tasks("steady/hubs-30/1", "series/short-noisy/1")
    for task in chosen:
        for method in ("correlation", "bfdsem"):
            cache.put(method, task, measure(method, task))
    figure = cache.get("correlation", chosen[0])
    assert figure["aupr"] > 2 * figure["random"]
    assert not cache.get("correlation", tasks("steady/hubs-30/1", seed=1)[0])
    page = "<!-- table: steady -->\n\n| old |\n\nText.\n"
    assert replace_tables(page, tables(cache, chosen, [])) == (
        "<!-- table: steady -->\n\n| Task | Random | `correlation` |\n|---|---|---|\n"
        f"| hubs-30 | {figure['random']:.3f} | **{figure['aupr']:.3f}** |\n\nText.\n"
    )
