"""Which fits an analysis needs.

Fits are numbered: first the resamples of the real data, then those of each shuffle in turn.
"""

import math
from typing import NamedTuple

from pydantic import BaseModel, Field

from genewire.options import Options

_SHUFFLE_RESAMPLES = 40
_CHUNK_SECONDS = 0.4
_MOST_CHUNKS = 2000


class ResampleOptions(Options, frozen=True):
    resamples: int = Field(
        200,
        ge=0,
        le=10_000,
        title="Resamples",
        description="Networks to learn from bootstrap resamples. 0 is one fit, with no confidence.",
    )
    seed: int = Field(
        0, ge=0, lt=2**53, title="Seed", description="The same seed gives the same result."
    )
    shuffles: int | None = Field(
        None,
        ge=0,
        le=1000,
        title="Shuffles",
        description="Shuffled copies of the data that measure chance. By default 2 to 40, more for "
        "fewer genes. 0 skips the estimate.",
    )


def usual_shuffles(n_genes: int) -> int:
    """A network can show 20 / shuffles links at the fewest, so small ones need many shuffles."""
    return min(40, max(2, math.ceil(4000 / n_genes)))


class Chunk(NamedTuple):
    """The fits from `start` up to `stop`."""

    start: int
    stop: int


class Plan(BaseModel, frozen=True):
    resamples: int
    seed: int
    shuffles: int
    shuffle_resamples: int
    shuffled_cost: float = 0.3
    """A fit's cost as a share of a real one's. Shuffled data has few links to find."""

    @classmethod
    def make(cls, options: ResampleOptions, n_genes: int) -> "Plan":
        shuffles = usual_shuffles(n_genes) if options.shuffles is None else options.shuffles
        return cls(
            resamples=options.resamples,
            seed=options.seed,
            shuffles=shuffles if options.resamples else 0,
            shuffle_resamples=min(options.resamples, _SHUFFLE_RESAMPLES),
        )

    @property
    def real_fits(self) -> int:
        return max(self.resamples, 1)

    @property
    def fits(self) -> int:
        return self.real_fits + self.shuffles * self.shuffle_resamples

    def locate(self, fit: int) -> tuple[int, int]:
        """A fit's shuffle (0 for the real data), and its number there."""
        if fit < self.real_fits:
            return 0, fit
        shuffle, resample = divmod(fit - self.real_fits, self.shuffle_resamples)
        return shuffle + 1, resample

    def effort(self, real_done: int, shuffled_done: int) -> float:
        """The work in that many fits, counted in fits of the real data."""
        return real_done + self.shuffled_cost * shuffled_done

    @property
    def total_effort(self) -> float:
        return self.effort(self.real_fits, self.fits - self.real_fits)

    def chunks(self, fit_seconds: float) -> list[Chunk]:
        """The first chunks are small, so that a provisional network appears at once."""
        size = max(1, int(_CHUNK_SECONDS / fit_seconds), self.fits // _MOST_CHUNKS)
        real = min(size, max(10, self.real_fits // 8))
        starts = [0, *range(min(4, real), self.real_fits, real)]
        shuffled = min(
            max(1, int(size / self.shuffled_cost)), max(20, (self.fits - self.real_fits) // 4)
        )
        if shuffled > self.shuffle_resamples / 2 > 0:
            # Each worker that touches a shuffle has to set it up, so chunks hold whole ones.
            shuffled = self.shuffle_resamples * round(shuffled / self.shuffle_resamples)
        starts += range(self.real_fits, self.fits, shuffled)
        return [Chunk(*ends) for ends in zip(starts, [*starts[1:], self.fits], strict=True)]
