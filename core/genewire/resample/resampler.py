"""Running fits. Each draws its randomness from the seed and its own number alone."""

import threading
from typing import Any, NamedTuple

import numpy as np

from genewire.arrays import Ints
from genewire.data.prepared import Prepared
from genewire.methods.method import Fitter, Method
from genewire.options import Options
from genewire.resample.edges import Edges
from genewire.resample.plan import Chunk, Plan
from genewire.threads import single_threaded

_DRAW, _SHUFFLE = 0, 1


class Interrupted(Exception):
    """A chunk was told to stop before its last fit."""


class _SetUp(NamedTuple):
    shuffle: int
    lock: threading.Lock
    made: list[Fitter]


class Resampler:
    def __init__(self, data: Prepared, plan: Plan, method: Method[Any], options: Options) -> None:
        self._data, self._plan, self._method, self._options = data, plan, method, options
        self._latest: _SetUp | None = None
        self._lock = threading.Lock()
        # Once glibc has freed a block this large, it stops handing each fit's scratch arrays back
        # to the system, which took a third of the time.
        np.empty(30_000_000, np.uint8)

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
                of = self._plan.shuffle_resamples if shuffle else self._plan.real_fits
                found.append(self._method.fit(fitter, self._draw(rng), rng, resample, of))
                found[-1]["fit"] = fit
        return np.concatenate(found)

    def _draw(self, rng: np.random.Generator) -> Ints:
        if self._plan.resamples:
            return self._method.draw(self._data, self._options, rng)
        return np.ones(self._data.values.shape[1], np.int64)

    def _fitter(self, shuffle: int) -> Fitter:
        """Only the latest is kept. Threads wait for the same one, and not for each other's."""
        with self._lock:
            if self._latest is None or self._latest.shuffle != shuffle:
                self._latest = _SetUp(shuffle, threading.Lock(), [])
            set_up = self._latest
        with set_up.lock:
            if not set_up.made:
                set_up.made.append(self._method.fitter(self._shuffled(shuffle), self._options))
            return set_up.made[0]

    def _shuffled(self, shuffle: int) -> Prepared:
        if not shuffle:
            return self._data
        rng = np.random.default_rng([self._plan.seed, _SHUFFLE, shuffle])
        return self._method.shuffled(self._data, self._options, rng)
