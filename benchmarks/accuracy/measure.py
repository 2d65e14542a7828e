"""Run one method on one task, and keep the figures."""

import json
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import genewire
from benchmarks.accuracy.tasks import Task, aupr, evidence
from genewire.methods import METHODS
from genewire.methods.sem import SEM_METHODS
from genewire.network.links import DECIDED
from tests.support.shared import KNOWN_PAIRS

OURS = list(dict.fromkeys(["auto", *sorted(METHODS, key=lambda name: name != "consensus")]))
PEER_NAMES = ["PORTIA", "forest", "Pearson"]
BINS = [0.25, 0.5, 0.75, 0.9]
_SAMPLERS = ("baneg", "bfdsem", "rebda")
_COMPARING = ("bfdsem", "rebda", "diffssem", "fssem", "rednet", "naive")


def settings(method: str, task: Task) -> dict:
    """Defaults, less whatever costs time and barely moves the ranking."""
    if method == "auto":
        repeat = task.seed is not None and not task.name.endswith("/1")
        return {"shuffles": 0} if repeat else {}
    if method in _SAMPLERS:
        return {"shuffles": 0, "resamples": 1}
    is_slow = method != "stepwise-sem" or task.data.companions.genotypes is None
    if is_slow and METHODS[method] in SEM_METHODS:
        return {"shuffles": 0, "resamples": 20}
    return {"shuffles": 0}


def measure(method: str, task: Task) -> dict:
    data = task.data
    if method in PEER_NAMES:
        from benchmarks.accuracy.peers import PEERS  # ours can run without them

        began = time.process_time()
        return {"aupr": aupr(PEERS[method](task), task), "seconds": time.process_time() - began}
    if method in _COMPARING and data.companions.genotypes is None:
        return {"refused": "The conditions of these data sets only describe the samples."}
    began = time.process_time()
    try:
        network = genewire.infer(data, method, jobs=1, **settings(method, task))
    except genewire.GenewireError as refusal:
        return {"refused": str(refusal)}
    edges, shown = network.edges, network.shown()
    result = {"seconds": time.process_time() - began, "chosen": network.record.method}
    if task.truth.any():
        result["aupr"] = aupr(evidence(edges, task), task)
        result["random"] = task.truth[task.scored].mean()
        result["bins"] = by_confidence(edges, task)
        if network.record.plan.shuffles:
            result["view"] = judge_view(shown, task)
    else:
        links = {frozenset(ends) for ends in shown[["source", "target"]].to_numpy()}
        result["shown"] = len(links)
        if task.name.startswith("yeast"):
            gene = dict(zip(network.data.labels, network.data.genes, strict=True))
            result["missed"] = [
                pair for pair in KNOWN_PAIRS if frozenset(gene.get(n, n) for n in pair) not in links
            ]
    return result


def _links(edges: pd.DataFrame, task: Task) -> pd.DataFrame:
    """The best row of each pair that the truth can judge, and which ways the pair is known."""
    genes = pd.Index(task.data.genes)
    a, b = (genes.get_indexer(edges[end]) for end in ("source", "target"))
    links = edges.assign(
        pair=np.minimum(a, b) * len(genes) + np.maximum(a, b),
        forward=task.truth[a, b],
        true=task.truth[a, b] | task.truth[b, a],
    )[task.scored[a, b] | task.scored[b, a]]
    return links.sort_values("confidence", ascending=False, kind="stable").drop_duplicates("pair")


def by_confidence(edges: pd.DataFrame, task: Task) -> list[list[int]]:
    """For each of `BINS`, the true links and all links from there up to the next."""
    links = _links(edges, task)
    bins = np.digitize(links["confidence"], BINS) - 1
    return [[int(links["true"][bins == n].sum()), int((bins == n).sum())] for n in range(len(BINS))]


def judge_view(shown: pd.DataFrame, task: Task) -> list[list[int]]:
    """True links of all shown, and right arrows of the true links that have one."""
    links = _links(shown, task)
    arrows = links[links["true"] & (links["direction"] >= DECIDED)]
    return [[int(links["true"].sum()), len(links)], [int(arrows["forward"].sum()), len(arrows)]]


@dataclass(frozen=True)
class Cache:
    """One small file for each method and task."""

    folder: Path

    def path(self, method: str, task: Task) -> Path:
        seed = "" if task.seed is None else f"-seed{task.seed}"
        return self.folder / method / f"{task.name}{seed}.json"

    def get(self, method: str, task: Task) -> dict | None:
        path = self.path(method, task)
        return json.loads(path.read_text()) if path.exists() else None

    def put(self, method: str, task: Task, result: dict) -> None:
        path = self.path(method, task)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(result))
