"""`Network`: what `genewire.infer` returns."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from genewire.data.prepared import Prepared
from genewire.errors import OptionError
from genewire.methods import METHODS
from genewire.methods.method import Method
from genewire.network.record import Record
from genewire.network.verdict import usual_verdict
from genewire.resample.chance import default_threshold
from genewire.resample.edges import Edges
from genewire.resample.tally import pair_keys

if TYPE_CHECKING:
    import networkx

    from genewire.data.companions import Table
    from genewire.methods.bayes.parameters import Model
    from genewire.methods.dynamic.curves import Courses
    from genewire.methods.ode.system import System
    from genewire.network.evidence import Evidence
    from genewire.network.paragraph import Methods
    from genewire.simulate.scoring import Accuracy

Relation = Literal["links", "markov", "order"]
TableName = str
"""`links`, or one of a result's `table_names`."""


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """The links found between genes, each with its confidence.

    Attributes
    ----------
    data
        The prepared matrix that was analysed.
    record
        The method, its settings, the seed and every step of preparation.
    """

    data: Prepared
    record: Record
    fits: Edges
    links: pd.DataFrame
    """The edge table, with genes as row numbers of `data`."""

    @classmethod
    def from_fits(cls, data: Prepared, record: Record, fits: Edges) -> "Network":
        return cls(data, record, fits, METHODS[record.method].links(data, record, fits))

    def __repr__(self) -> str:
        return f"<Network of {len(self.data.genes):,} genes: {self.verdict()}>"

    @cached_property
    def edges(self) -> pd.DataFrame:
        """Every link seen, best first: source, target, confidence, direction, weight, chance."""
        return self.named(self.links)

    @property
    def markov(self) -> pd.DataFrame:
        """Pairs of genes that are linked or share a target, with confidence and chance."""
        return self.table("markov")

    @property
    def order(self) -> pd.DataFrame:
        """Pairs with a directed path from source to target, with confidence and chance."""
        return self.table("order")

    @property
    def dominance(self) -> pd.DataFrame:
        """The genes that come before most others, most dominant first."""
        return self.table("dominance")

    def table(self, name: TableName = "links") -> pd.DataFrame:
        return self.edges if name == "links" else self.named(self.numbered(name))

    def numbered(self, name: TableName) -> pd.DataFrame:
        """A table with genes as row numbers of `data`."""
        self.require_table(name)
        if name not in self._tables:
            self._tables[name] = self.method.tables(self)[name](self)
        return self._tables[name]

    @property
    def table_names(self) -> list[str]:
        return ["links", *self.method.tables(self)]

    @cached_property
    def _tables(self) -> dict[str, pd.DataFrame]:
        return {"links": self.links}

    @property
    def method(self) -> Method[Any]:
        return METHODS[self.record.method]

    @property
    def offers(self) -> list[str]:
        """The further tables, and what else the result can show or answer."""
        return [*self.table_names[1:], *self.method.offers(self)]

    def require(self, offer: str, what: str) -> None:
        if offer not in self.offers:
            raise OptionError(f"This result, of the method {self.record.method}, has no {what}.")

    def require_table(self, name: TableName) -> None:
        if name not in self.table_names:
            raise OptionError(
                f'This result, of the method {self.record.method}, has no table "{name}". '
                f"Choose from {', '.join(self.table_names)}."
            )

    def require_model(self) -> None:
        self.require("model", "Bayesian network to fit parameters to")

    def named(self, table: pd.DataFrame) -> pd.DataFrame:
        """With the genes' identifiers in place of their row numbers."""
        names = np.array(self.data.genes, dtype=object)
        columns = table.columns.intersection(["source", "target", "gene"])
        return table.assign(**{column: names[table[column]] for column in columns})

    @property
    def threshold(self) -> float | None:
        """The confidence at which the view opens, or None if no link stands out from chance."""
        return self.threshold_of("links")

    def threshold_of(self, relation: Relation) -> float | None:
        if not self.record.plan.resamples:
            return 0.0
        table = self.numbered(relation)
        if "required" in table:
            table = table[~table["required"]]
        return default_threshold(table["confidence"].to_numpy(), table["chance"].to_numpy())

    def shown(self, min_confidence: float | None = None) -> pd.DataFrame:
        """The edges at `min_confidence` or above; by default, those that the view opens with."""
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise OptionError(
                f"The confidence is {min_confidence}, but must be from 0 to 1. For 80%, use 0.8."
            )
        least = self.threshold if min_confidence is None else min_confidence
        passing = ~(self.links["confidence"] < (np.inf if least is None else least))
        return self.edges[passing | self.links.get("required", False)]

    def verdict(self) -> str:
        """One or two sentences on what the default view shows, or why it shows nothing."""
        return self.method.verdict(self) or usual_verdict(self)

    def model(self, min_confidence: float | None = None) -> "Model":
        """Parameters fitted to an acyclic consensus of the edges shown, for questions and BIF."""
        from genewire.methods.bayes.parameters import fit_model

        self.require_model()
        links = self.links.loc[self.shown(min_confidence).index]
        if "lag" in links:
            # The model has no time: a lagged link acts in it as it would once things settle.
            links = links[
                ~pd.Index(pair_keys(*links[["source", "target"]].to_numpy().T)).duplicated()
            ]
        return fit_model(self.data, self.record.options, links)

    def courses(self, min_confidence: float | None = None) -> "Courses":
        """The lagged links shown, as a model that gives each gene's fitted curve."""
        from genewire.methods.dynamic.curves import Courses

        self.require("curves", "curves in time. Run dynamic or ode on a time course")
        return (
            self.system(min_confidence)
            if "knockout" in self.offers
            else Courses(self, min_confidence)
        )

    def system(self, min_confidence: float | None = None) -> "System":
        """The differential equations of the links shown, which can simulate a knockout."""
        from genewire.methods.ode.system import System

        self.require("knockout", "equations to run forward. Run ode on a time course")
        return System(self, min_confidence)

    def score(self, truth: "Table", min_confidence: float | None = None) -> "Accuracy":
        """Precision, recall and AUPR against a known network of `source` and `target`."""
        from genewire.data.companions import read_pairs
        from genewire.simulate.scoring import score_network

        return score_network(self, read_pairs(truth), min_confidence)

    def to_networkx(self, min_confidence: float = 0.0) -> "networkx.DiGraph":
        """The edge table as a graph, with each link in its likelier direction.

        For the links that the view opens with, pass `threshold`. Where one pair of genes has
        links at several lags, the most confident stands for them, and `lags` lists them all.
        """
        import networkx

        graph = networkx.DiGraph()
        labels = zip(self.data.genes, self.data.labels, strict=True)
        graph.add_nodes_from((gene, {"label": label}) for gene, label in labels)
        for row in self.shown(min_confidence).to_dict("records"):
            ends = row.pop("source"), row.pop("target")
            if not graph.has_edge(*ends):
                graph.add_edge(*ends, **{key: cell for key, cell in row.items() if cell == cell})
            if "lag" in row:
                own = graph.edges[ends]
                own["lags"] = f"{own.get('lags', '')} {row['lag']}".strip()
        return graph

    def modules(self, min_confidence: float | None = None) -> pd.DataFrame:
        """Groups of genes that the links shown join closely."""
        from genewire.network.modules import module_table

        return module_table(self, min_confidence)

    def enrichment(self, sets: Any, min_confidence: float | None = None) -> pd.DataFrame:
        """The gene sets, from a GMT file, that each module is rich in."""
        from genewire.network.enrichment import enrichment

        return enrichment(self, sets, min_confidence)

    def evidence(self, row: int, min_confidence: float | None = None) -> "Evidence":
        """Whether the link in that row of `edges` survives the target's other parents."""
        from genewire.network.evidence import evidence

        return evidence(self, row, min_confidence)

    def methods(self, min_confidence: float | None = None) -> "Methods":
        """A paragraph for a paper, with its citations and the command that repeats the run."""
        from genewire.network.paragraph import methods_of

        return methods_of(self, min_confidence)

    def save(
        self,
        path: str | PathLike[str],
        table: TableName = "links",
        min_confidence: float | None = None,
        *,
        with_values: bool = False,
    ) -> None:
        """Write a table, a graph, a page, or .npz for the whole result, by the extension."""
        from genewire.network.files import save

        save(self, Path(path), table, min_confidence, with_values=with_values)
