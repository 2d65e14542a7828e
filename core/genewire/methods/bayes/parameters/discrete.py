"""A discrete network. Answers are exact where the tree width allows, and sampled elsewhere."""

import itertools
import math
import re
from urllib.parse import quote

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from genewire.arrays import Floats, Levels
from genewire.data.prepared import Prepared
from genewire.data.tables.cells import parse_number
from genewire.errors import OptionError
from genewire.methods.bayes.options import Quantize
from genewire.methods.bayes.parameters.consensus import Structure
from genewire.methods.bayes.parameters.elimination import Factor, TooWide, eliminate
from genewire.methods.bayes.parameters.model import Estimate, Model, Values
from genewire.methods.bayes.quantize import quantize, state_names

_MOST_TABLE_CELLS = 20_000
_MOST_EXACT_STEPS = 15_000
_MOST_EXACT_GENES = 1000
_DRAWS = 20_000


class DiscreteModel(Model):
    """Tables are posterior means under the BDeu prior, so no probability is zero."""

    def __init__(self, data: Prepared, structure: Structure, how: Quantize, n_levels: int) -> None:
        self.levels, self.sizes, self.codes = quantize(data, how, n_levels)
        self.names = [state_names(codes, how, n_levels) for codes in self.codes]
        fitting = [
            own[: (np.cumprod(self.sizes[own].astype(float)) * size <= _MOST_TABLE_CELLS).sum()]
            for own, size in zip(structure.parents, self.sizes, strict=True)
        ]
        super().__init__(data, Structure(fitting, structure.order))
        self.tables = [self._fit(gene) for gene in range(len(fitting))]

    def _fit(self, gene: int) -> Floats:
        family = [*self.parents[gene], gene]
        counts = np.full(self.sizes[family], 1 / self.sizes[family].prod())
        np.add.at(
            counts, tuple(self.levels[:, family][self.clamps.free[self.clamps.row[gene]]].T), 1
        )
        return np.asarray(counts / counts.sum(axis=-1, keepdims=True))

    def states(self, gene: str) -> list[str]:
        return self.names[self.data.row_of(gene)]

    def parameters(self, gene: str) -> pd.DataFrame:
        row = self.data.row_of(gene)
        cases = itertools.product(*(self.names[parent] for parent in self.parents[row]))
        rows = self.tables[row].reshape(-1, self.sizes[row])
        headings = [self.data.labels[p] for p in self.parents[row]] + [
            f"P({n})" for n in self.names[row]
        ]
        return pd.DataFrame(
            [[*case, *odds] for case, odds in zip(cases, rows, strict=True)], columns=headings
        )

    def to_bif(self) -> str:
        names, taken = [], {gene for gene in self.data.genes if _bif_word(gene) == gene}
        for gene in self.data.genes:
            word = _bif_word(gene)
            while word != gene and word in taken:
                word += "_"
            names.append(word)
            taken.add(word)
        lines = ["network genewire {", "}"]
        for gene, name, states in zip(self.data.genes, names, self.names, strict=True):
            lines += [
                f"variable {name} {{",
                f"  type discrete [ {len(states)} ] {{ {', '.join(states)} }};",
            ]
            lines += [f"  property gene = {quote(gene, safe='')} ;"] * (name != gene) + ["}"]
        for row, parents in enumerate(self.parents):
            given = f" | {', '.join(names[parent] for parent in parents)}" if parents else ""
            lines.append(f"probability ( {names[row]}{given} ) {{")
            cases = itertools.product(*(self.names[parent] for parent in parents))
            for case, odds in zip(
                cases, self.tables[row].reshape(-1, self.sizes[row]), strict=True
            ):
                head = f"({', '.join(case)})" if parents else "table"
                lines.append(f"  {head} {', '.join(f'{odd:.12f}' for odd in odds)};")
            lines.append("}")
        return "\n".join(lines) + "\n"

    def _value(self, gene: int, value: str | float) -> float:
        text, names = str(value).strip().lower(), self.names[gene]
        number = parse_number(text, ".")
        for name in (text, f"{number:.12g}" if number is not None else text):
            if name in names:
                return names.index(name)
        raise OptionError(
            f'{self.data.labels[gene]} has no state "{value}". Choose from {", ".join(names)}.'
        )

    def _exact(self, gene: int | None, observed: Values, forced: Values) -> tuple[Floats, float]:
        fixed = observed | forced
        if gene is not None and gene in fixed:
            return np.eye(self.sizes[gene])[int(fixed[gene])], 0.0
        factors = []
        for member in self.ancestors([*observed, *([] if gene is None else [gene])], forced):
            if member not in forced:
                family = [*self.parents[member], member]
                at = tuple(int(fixed[g]) if g in fixed else slice(None) for g in family)
                factors.append(
                    Factor(tuple(g for g in family if g not in fixed), self.tables[member][at])
                )
        if sum(bool(factor.genes) for factor in factors) > _MOST_EXACT_GENES:
            raise TooWide
        return eliminate(factors, gene)

    def _sample(
        self, genes: list[int], observed: Values, forced: Values
    ) -> tuple[dict[int, Levels], Floats]:
        """Likelihood weighting: draws of each gene, and the log weight of each draw."""
        drawn: dict[int, Levels] = {}
        log_weights = np.zeros(_DRAWS)
        for gene in self.ancestors([*genes, *observed], forced):
            if gene in forced or gene in observed:
                drawn[gene] = np.full(_DRAWS, (observed | forced)[gene], np.uint8)
            if gene in forced:
                continue
            case = tuple(drawn[parent] for parent in self.parents[gene])
            if gene in observed:
                log_weights += np.log(self.tables[gene][(*case, drawn[gene])])
            else:
                # Each gene has its own stream, so that "before" and "after" share their luck.
                luck = np.random.default_rng(gene).random((_DRAWS, 1))
                drawn[gene] = (luck > self.tables[gene].cumsum(axis=-1)[case][..., :-1]).sum(
                    axis=1, dtype=np.uint8
                )
        return drawn, log_weights

    def _marginals(
        self, genes: list[int], observed: Values, forced: Values, *, exact: bool
    ) -> tuple[list[Floats], float]:
        """Each gene's distribution, and the standard error of a quantity of unit variance."""
        if exact:
            return [self._exact(gene, observed, forced)[0] for gene in genes], 0.0
        drawn, log_weights = self._sample(genes, observed, forced)
        weights = np.exp(log_weights - logsumexp(log_weights))
        shares = [
            np.bincount(drawn[gene], weights, self.sizes[gene]).astype(float) for gene in genes
        ]
        return shares, math.sqrt(weights @ weights)

    def _probability(self, values: Values) -> Estimate:
        try:
            log_value, error = self._exact(None, values, {})[1], 0.0
        except TooWide:
            log_weights = self._sample([], values, {})[1]
            log_value = logsumexp(log_weights) - math.log(_DRAWS)
            error = float(np.exp(log_weights).std() / math.sqrt(_DRAWS))
        return Estimate(
            kind="probability", value=math.exp(log_value), log_value=log_value, error=error
        )

    def _distribution(self, gene: int, observed: Values, forced: Values) -> dict[str, float]:
        try:
            (shares,), error = self._marginals([gene], observed, forced, exact=True)
        except TooWide:
            (shares,), error = self._marginals([gene], observed, forced, exact=False)
        return {**dict(zip(self.names[gene], shares.tolist(), strict=True)), "error": error / 2}

    def _what_if(self, genes: list[int], observed: Values, forced: Values) -> pd.DataFrame:
        try:
            if len(genes) * len(self.ancestors([*genes, *observed], ())) > _MOST_EXACT_STEPS:
                raise TooWide
            return self._changes(genes, observed, forced, exact=True)
        except TooWide:
            return self._changes(genes, observed, forced, exact=False)

    def _changes(
        self, genes: list[int], observed: Values, forced: Values, *, exact: bool
    ) -> pd.DataFrame:
        usual, _ = self._marginals(genes, {}, {}, exact=exact)
        given, error = self._marginals(genes, observed, forced, exact=exact)
        before, after = (
            np.array(
                [shares @ self.codes[gene] for gene, shares in zip(genes, answer, strict=True)]
            )
            for answer in (usual, given)
        )
        spread = np.array([self.codes[gene][self.levels[:, gene]].std() or 1 for gene in genes])
        change = (after - before) / spread
        return pd.DataFrame(
            {"before": before, "after": after, "change": change, "error": error}, genes
        )


def _bif_word(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]", "_", name)
