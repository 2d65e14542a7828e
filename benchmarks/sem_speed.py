"""Time and memory of the structural equation methods.

python -m benchmarks.sem_speed [fits] [analysis] [joint] [yeast] [geuvadis] [memory]
"""

import multiprocessing
import sys
import tempfile
import time
from pathlib import Path

import genewire
from benchmarks.common import peak_megabytes, shared, show, timed
from benchmarks.sem_common import SETTINGS, scores
from genewire.methods import METHODS
from genewire.methods.sem import SEM_METHODS
from genewire.simulate.sem import simulate_sem
from tests.support.server import Server, wait_for

FSSEMR_SECONDS = {30: 5.6, 100: 82}


def fits():
    """Processor time of one two-condition fit, from the data set to the edge table."""
    rows = []
    for genes, theirs in FSSEMR_SECONDS.items():
        studies = [simulate_sem(genes=genes, samples=100, conditions=2, seed=s) for s in range(10)]
        for method in ("stepwise-sem", "fssem"):

            def fit(made, method=method):
                return genewire.infer(made.data, method, resamples=0, jobs=1)

            fit(studies[0])
            began = time.process_time()
            for made in studies:
                fit(made)
            seconds = (time.process_time() - began) / len(studies)
            row = {"genes": genes, "method": method, "ms": round(1000 * seconds, 1)}
            rows.append(row | {"times fssemR": round(theirs / seconds)})
    show(rows)


def _default_run(name, data, **files):
    began = time.process_time()
    seconds, network = timed(lambda: genewire.infer(data, **files))
    spent = f"{seconds:.0f} s, {time.process_time() - began:.0f} core seconds"
    print(f"{name}: {spent}. {network.verdict()}", flush=True)
    return network


def analysis(conditions=1):
    made = simulate_sem(**SETTINGS["H"] | {"genes": 300, "samples": 500, "conditions": conditions})
    show([scores(_default_run(f"300 genes, {conditions} conditions", made.data), made.truth)])


def joint():
    analysis(conditions=2)


def _study(name):
    folder = shared(f"data/{name}")
    files = {kind: folder / f"{kind}.tsv" for kind in ("samples", "genotypes", "eqtl")}
    return folder / "expression.tsv.gz", files


def yeast():
    """From upload to the edge table, on a server with two workers."""
    matrix, files = _study("smith_yeast_two_conditions")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), workers=2) as server:
        began = time.perf_counter()
        job = server.submit(server.upload(matrix, **files).json()["id"])
        wait_for(lambda: server.job(job)["state"] not in {"queued", "running"}, 900, pause=1)
        verdict = server.client.get(f"/api/jobs/{job}/network").json()["verdict"]
        print(f"yeast: {time.perf_counter() - began:.0f} s. {verdict}", flush=True)


def geuvadis():
    matrix, files = _study("geuvadis1000")
    _default_run("GEUVADIS", matrix, **files)


def _one_large_fit(name, conditions):
    made = simulate_sem(genes=1000, samples=300, conditions=conditions)
    short = {"sweeps": 90} if "sweeps" in METHODS[name].options.model_fields else {}
    began = time.process_time()
    network = genewire.infer(made.data, name, resamples=0, jobs=1, **short)
    row = {"method": name, "core seconds": round(time.process_time() - began, 1)}
    return row | {"MB": round(peak_megabytes())} | scores(network, made.truth)


def memory():
    """One fit of 1,000 genes, each in a process of its own. Chains are cut short."""
    with multiprocessing.get_context("spawn").Pool(2, maxtasksperchild=1) as pool:
        runs = [(method.name, max(method.conditions)) for method in SEM_METHODS]
        show(pool.starmap(_one_large_fit, runs, chunksize=1))


if __name__ == "__main__":
    for part in (fits, analysis, joint, yeast, geuvadis, memory):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
