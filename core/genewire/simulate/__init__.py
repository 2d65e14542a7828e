"""Data with a known network, and scoring against a known network."""

from collections.abc import Callable
from typing import Any

from genewire.errors import OptionError
from genewire.simulate.bayes import Simulation, simulate_bayes
from genewire.simulate.sem import simulate_sem
from genewire.simulate.series import simulate_series
from genewire.simulate.steady import simulate_steady

__all__ = ["Simulation", "simulate"]

_OTHERS: dict[str, Callable[..., Simulation]] = {
    "steady": simulate_steady,
    "series": simulate_series,
    "sem": simulate_sem,
}


def simulate(model: str = "gaussian", **settings: Any) -> Simulation:
    """Draw a random network, and data from it.

    For the settings of each `model`, see `simulate_bayes` (`gaussian` and `discrete`),
    `simulate_steady` (`steady`), `simulate_series` (`series`) and `simulate_sem` (`sem`).
    """
    if model in _OTHERS:
        return _OTHERS[model](**settings)
    if model not in {"gaussian", "discrete"}:
        raise OptionError(
            f'There is no model "{model}". Choose gaussian, discrete, steady, series or sem.'
        )
    return simulate_bayes(model=model, **settings)
