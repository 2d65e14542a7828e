"""Running fits. Each draws its randomness from the seed and its own number alone."""

import threading
from collections.abc import Callable

import numpy as np

from genewire.data.prepared import Prepared
from genewire.methods.method import Edges, Fitter
from genewire.resample.plan import Chunk, Plan
from genewire.threads import single_threaded

_DRAW, _SHUFFLE = 0, 1


class Interrupted(Exception):
    """A chunk was told to stop before its last fit."""


class Resampler:
    def __init__(
        self, data: Prepared, plan: Plan, make_fitter: Callable[[Prepared], Fitter]
    ) -> None:
        self._data, self._plan, self._make_fitter = data, plan, make_fitter
        self._fitters: dict[int, Fitter] = {}
        self._lock = threading.Lock()

    def run(self, chunk: Chunk, stop: threading.Event) -> Edges:
        found, shuffle, fitter = [], -1, None
        with single_threaded():
            for fit in range(*chunk):
                if stop.is_set():
                    raise Interrupted
                wanted, resample = self._plan.locate(fit)
                if fitter is None or wanted != shuffle:
                    shuffle, fitter = wanted, self._fitter(wanted)
                rng = np.random.default_rng([self._plan.seed, _DRAW, shuffle, resample])
                n = self._data.values.shape[1]
                drawn = rng.integers(n, size=n) if self._plan.resamples else np.arange(n)
                found.append(fitter.fit(np.bincount(drawn, minlength=n), rng))
                found[-1]["fit"] = fit
        return np.concatenate(found)

    def _fitter(self, shuffle: int) -> Fitter:
        with self._lock:
            if shuffle not in self._fitters:
                self._fitters.clear()
                self._fitters[shuffle] = self._make_fitter(self._shuffled(shuffle))
            return self._fitters[shuffle]

    def _shuffled(self, shuffle: int) -> Prepared:
        if not shuffle:
            return self._data
        return self._data.shuffled(np.random.default_rng([self._plan.seed, _SHUFFLE, shuffle]))
