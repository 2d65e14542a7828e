"""Hill climbing in pyAgrum and PyBNesian, on one core. Tables have samples in rows."""

import networkx as nx
import pandas as pd
import pyagrum
import pybnesian

from benchmarks.common import timed


def as_categories(levels: pd.DataFrame) -> pd.DataFrame:
    return levels.map("s{}".format).astype("category")


def agrum_climb(levels: pd.DataFrame, max_parents: int):
    learner = pyagrum.BNLearner(levels.map("s{}".format))
    learner.setNumberOfThreads(1)
    learner.useGreedyHillClimbing()
    learner.useScoreBDeu()
    learner.useNoPrior()
    learner.setMaxIndegree(max_parents)
    seconds, dag = timed(learner.learnDAG)
    return seconds, [(learner.nameFromId(a), learner.nameFromId(b)) for a, b in dag.arcs()]


def bnesian_climb(table: pd.DataFrame, score: str, max_parents: int):
    if score == "bdeu":
        table = as_categories(table)
        start, scorer = pybnesian.DiscreteBN(list(table)), pybnesian.BDe(table, iss=1)
    else:
        start = pybnesian.GaussianNetwork(list(table))
        scorer = pybnesian.BGe(table) if score == "bge" else pybnesian.BIC(table)
    climber, moves = pybnesian.GreedyHillClimbing(), pybnesian.ArcOperatorSet()
    seconds, model = timed(lambda: climber.estimate(moves, scorer, start, max_indegree=max_parents))
    return seconds, model.arcs()


def judge(table: pd.DataFrame, score: str, arcs) -> float:
    """Every network is scored by PyBNesian, whoever found it."""
    assert nx.is_directed_acyclic_graph(nx.DiGraph(list(arcs)))
    if score == "bdeu":
        return pybnesian.BDe(as_categories(table), iss=1).score(
            pybnesian.DiscreteBN(list(table), arcs)
        )
    scorer = pybnesian.BGe(table) if score == "bge" else pybnesian.BIC(table)
    return scorer.score(pybnesian.GaussianNetwork(list(table), arcs))
