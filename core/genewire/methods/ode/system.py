"""The fitted equations, run forward."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array

from genewire.arrays import Floats
from genewire.data.names import NameIndex
from genewire.data.tables.cells import parse_number
from genewire.errors import OptionError, some
from genewire.methods.dynamic.curves import Courses
from genewire.methods.dynamic.equations import Equations, relative_steps
from genewire.methods.ode.equations import rate_equations

_MOST_SUBSTEPS = 200


class System(Courses):
    """A gene's curve is a solution from the first point of each series, with the fitted inputs.

    A linear system can grow without end. So no gene strays from its measured range by more than
    the width of that range, and a perturbed gene follows its measurements.
    """

    def _equations(self, lag: int) -> Equations:
        return rate_equations(self.data, self.timeline)

    @cached_property
    def _system(self) -> tuple[csr_array, Floats]:
        """A - d, and b + u in each equation, for standardised genes and the usual step as time."""
        regression, (variables, genes, _) = self.regression, self.parents
        n_genes, among = regression.n_genes, variables < regression.first_input
        terms = csr_array(
            (self.coefficients[among], (genes[among], variables[among])),
            shape=(n_genes, len(self.variables)),
        )
        drive = self.variables[:n_genes] - self.residuals - terms @ self.variables
        own = terms[:, n_genes : 2 * n_genes]
        undone = diags_array(1 / (1 + np.clip(own.diagonal(), -1.5, 1) / 2))
        return undone @ (own + terms[:, 2 * n_genes : 3 * n_genes]), undone @ drive

    @cached_property
    def fitted(self) -> Floats:
        fitted = np.full(self.columns.shape, np.nan)
        for span in self.timeline.spans:
            fitted[:, span] = self._run(span, {})
        return fitted

    def knockout(
        self, gene: str, *, level: float | str | None = None, series: str | None = None
    ) -> pd.DataFrame:
        """One series run again with `gene` held at `level`, by default its lowest measured value.

        For each `gene` that changes, most first, and each `time`: its `usual` curve, that with the
        `knockout`, and their difference, `change`, in standard deviations.
        """
        row, span = self.data.row_of(gene), self._span(series)
        own = self.measured[row]
        number = own.min() if level is None else parse_number(str(level).replace(",", "."), ".")
        if number is None or not abs(number) < 1e100:
            raise OptionError(f'The level is "{level}". Give a number on the prepared scale.')
        held = (number - own.mean()) / own.std(ddof=1)
        usual, changed = self._run(span, {}), self._run(span, {row: held})
        size = np.abs(changed - usual).max(axis=1)
        rows = np.argsort(-size, kind="stable")[: (size > 1e-3).sum()].tolist()
        times = self.timeline.times[span]
        return pd.DataFrame(
            {
                "gene": np.repeat(np.array(self.data.genes, dtype=object)[rows], times.size),
                "time": np.tile(times, len(rows)),
                "usual": self._unscaled(usual, rows).ravel(),
                "knockout": self._unscaled(changed, rows).ravel(),
                "change": (changed - usual)[rows].ravel(),
            }
        )

    def _span(self, series: str | None) -> slice:
        names, spans = self.timeline.names, self.timeline.spans
        if not series:
            return max(spans, key=lambda span: span.stop - span.start)
        if not (found := NameIndex(names).rows(series)):
            raise OptionError(f'There is no series "{series}". Choose from {some(names, 10)}.')
        return spans[found[0]]

    def _run(self, span: slice, held: Mapping[int, float]) -> Floats:
        """Classical Runge-Kutta, with steps well below the fastest rate."""
        low, high = self.columns.min(axis=1), self.columns.max(axis=1)
        low, high = 2 * low - high, 2 * high - low
        system, drives = self._system
        fastest, clamps = abs(system).sum(axis=1).max(), self.regression.clamps
        course, rows = self.columns[:, span].copy(), list(held)
        course[rows] = low[rows, None] = high[rows, None] = np.c_[list(held.values())]
        points = np.arange(span.start + 1, span.stop)
        lengths = relative_steps(self.timeline, points)
        for place, equation in enumerate(np.searchsorted(self.equations.arrival, points)):
            free = clamps.free[clamps.row, equation]
            free[rows] = False
            effects, state = diags_array(1.0 * free) @ system, course[:, place]
            drive = np.where(
                free, drives[:, equation], (course[:, place + 1] - state) / lengths[place]
            )
            substeps = int(np.clip(np.ceil(2 * fastest * lengths[place]), 2, _MOST_SUBSTEPS))
            h = lengths[place] / substeps
            for _ in range(substeps):
                # For a linear system, the four stages come to this polynomial.
                rate = effects @ state + drive
                slope = rate + h / 2 * (
                    effects @ (rate + h / 3 * (effects @ (rate + h / 4 * (effects @ rate))))
                )
                state = np.clip(state + h * slope, low, high)
            course[:, place + 1] = state
        return course
