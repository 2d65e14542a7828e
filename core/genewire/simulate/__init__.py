"""Data with a known network, and scoring against a known network."""

from genewire.simulate.bayes import Simulation, simulate

__all__ = ["Simulation", "simulate"]
