"""The Kalman smoother of one hidden series, of unit variance, that follows its own past."""

import math

import numpy as np

from genewire.arrays import Bools, Floats
from genewire.compiled import kernel


@kernel
def smooth(
    seen: Floats, noise: float, persistence: float, continues: Bools
) -> tuple[Floats, Floats, float, float]:
    """From `seen`, the series plus noise of that variance: its means and variances, its expected
    correlation with the step before, and the divergence of this posterior from the prior."""
    n = seen.size
    mean, variance, ahead = np.empty(n), np.empty(n), np.empty(n)
    evidence = 0.0
    for t in range(n):
        carried = persistence if continues[t] else 0.0
        guess = carried * mean[t - 1] if continues[t] else 0.0
        ahead[t] = 1 + carried**2 * (variance[t - 1] - 1) if continues[t] else 1.0
        spread = ahead[t] + noise
        evidence -= (math.log(spread) + (seen[t] - guess) ** 2 / spread) / 2
        mean[t] = guess + ahead[t] / spread * (seen[t] - guess)
        variance[t] = ahead[t] * noise / spread
    across, within, fit = 0.0, 1e-12, 0.0
    for t in range(n - 1, -1, -1):
        if t + 1 < n and continues[t + 1]:
            gain = variance[t] * persistence / ahead[t + 1]
            mean[t] += gain * (mean[t + 1] - persistence * mean[t])
            variance[t] += gain**2 * (variance[t + 1] - ahead[t + 1])
            across += mean[t] * mean[t + 1] + gain * variance[t + 1]
            within += (mean[t] ** 2 + variance[t] + mean[t + 1] ** 2 + variance[t + 1]) / 2
        fit -= (math.log(noise) + ((seen[t] - mean[t]) ** 2 + variance[t]) / noise) / 2
    return mean, variance, across / within, fit - evidence
