"""A linear Gaussian network: x = B x + intercept + noise. Every answer is exact."""

import math

import numpy as np
import pandas as pd
from scipy import linalg, sparse
from scipy.sparse.linalg import spsolve_triangular

from genewire.arrays import Floats
from genewire.data.prepared import Prepared
from genewire.data.tables.cells import parse_number
from genewire.errors import LimitError, OptionError
from genewire.methods.bayes.parameters.consensus import Structure
from genewire.methods.bayes.parameters.discrete import DiscreteModel
from genewire.methods.bayes.parameters.model import Estimate, Model, Values

_MOST_JOINT_GENES = 2000


class GaussianModel(Model):
    def __init__(self, data: Prepared, structure: Structure) -> None:
        super().__init__(data, structure)
        self.spread = data.values.std(axis=1, ddof=1)
        self.intercept, self.noise = np.zeros((2, len(data.genes)))
        self.slopes = []
        for gene, parents in enumerate(self.parents):
            free = self.clamps.free[self.clamps.row[gene]]
            block = data.values[[gene, *parents]][:, free if free.sum() > 1 else slice(None)]
            means = block.mean(axis=1)
            own, design = block[0] - means[0], (block[1:] - means[1:, None]).T
            slopes = np.linalg.lstsq(design, own)[0]
            self.slopes.append(slopes)
            self.intercept[gene] = means[0] - slopes @ means[1:]
            variance = ((own - design @ slopes) ** 2).sum() / max(own.size - len(parents) - 1, 1)
            self.noise[gene] = max(variance, 1e-9 * self.spread[gene] ** 2)

    def parameters(self, gene: str) -> pd.DataFrame:
        row = self.data.row_of(gene)
        terms = ["(intercept)", *(self.data.labels[p] for p in self.parents[row]), "(residual sd)"]
        values = [self.intercept[row], *self.slopes[row], math.sqrt(self.noise[row])]
        return pd.DataFrame({"term": terms, "value": values})

    def to_bif(self) -> str:
        """The same structure, with tables fitted to three levels of equal counts."""
        return DiscreteModel(self.data, Structure(self.parents, self.order), "quantile", 3).to_bif()

    def _value(self, gene: int, value: str | float) -> float:
        text = str(value).strip().lower()
        if text in {"low", "high"}:
            return float(
                self.data.values[gene].mean() + (2 if text == "high" else -2) * self.spread[gene]
            )
        number = parse_number(text, ".")
        if number is None or not abs(number) < 1e100:
            raise OptionError(
                f'{self.data.labels[gene]} cannot be "{value}". Give a number, low or high.'
            )
        return number

    def _moments(self, genes: list[int], forced: Values) -> tuple[Floats, Floats]:
        """Every gene's mean, and its covariance with each of `genes`."""
        if len(genes) > _MOST_JOINT_GENES:
            raise LimitError(f"Name at most {_MOST_JOINT_GENES:,} genes in one question.")
        n_genes, place = len(self.order), np.argsort(self.order)
        kept = [gene for gene in range(n_genes) if gene not in forced]
        rows = [gene for gene in kept for _ in self.parents[gene]]
        columns = [parent for gene in kept for parent in self.parents[gene]]
        slopes = np.concatenate([np.empty(0), *(self.slopes[gene] for gene in kept)])
        effects = sparse.csr_array(
            (slopes, (place[rows], place[columns])), shape=(n_genes, n_genes)
        )
        system = sparse.eye_array(n_genes, format="csr") - effects
        intercept, noise = self.intercept.copy(), self.noise.copy()
        intercept[list(forced)], noise[list(forced)] = list(forced.values()), 0
        picked = np.zeros((n_genes, len(genes) + 1))
        picked[place[genes], np.arange(len(genes))] = 1
        sources = (
            spsolve_triangular(system.T.tocsr(), picked, lower=False) * noise[self.order, None]
        )
        sources[:, -1] = intercept[self.order]
        solved = spsolve_triangular(system, sources)[place]
        return solved[:, -1], solved[:, :-1]

    def _conditioned(
        self, also: list[int], observed: Values, forced: Values
    ) -> tuple[Floats, Floats]:
        """Every gene's mean given the evidence, and the variance of the genes in `also`."""
        seen = list(observed)
        mean, covariance = self._moments(seen + also, forced)
        across = covariance[:, : len(seen)]
        precision = np.linalg.inv(across[seen])
        mean = mean + across @ (precision @ (np.array(list(observed.values())) - mean[seen]))
        explained = np.einsum("ij,jk,ik->i", across[also], precision, across[also])
        return mean, np.maximum(np.diag(covariance[also, len(seen) :]) - explained, 0)

    def _probability(self, values: Values) -> Estimate:
        genes = list(values)
        if all(parent in values for gene in genes for parent in self.parents[gene]):
            expected = [
                self.slopes[gene] @ [values[p] for p in self.parents[gene]] for gene in genes
            ]
            scales = np.sqrt(self.noise[genes])
            errors = (np.array(list(values.values())) - self.intercept[genes] - expected) / scales
        else:
            mean, covariance = self._moments(genes, {})
            factor = np.linalg.cholesky(covariance[genes])
            scales = np.diag(factor)
            errors = linalg.solve_triangular(
                factor, list(values.values()) - mean[genes], lower=True
            )
        log_density = (
            -0.5 * (errors @ errors + len(genes) * math.log(2 * math.pi)) - np.log(scales).sum()
        )
        return Estimate(
            kind="density", value=math.exp(min(log_density, 700)), log_value=log_density, error=0
        )

    def _distribution(self, gene: int, observed: Values, forced: Values) -> dict[str, float]:
        mean, variance = self._conditioned([gene], observed, forced)
        return {"mean": float(mean[gene]), "sd": math.sqrt(variance[0])}

    def _what_if(self, genes: list[int], observed: Values, forced: Values) -> pd.DataFrame:
        before, after = (
            self._moments([], {})[0][genes],
            self._conditioned([], observed, forced)[0][genes],
        )
        change = (after - before) / self.spread[genes]
        return pd.DataFrame(
            {"before": before, "after": after, "change": change, "error": 0.0}, genes
        )
