"""Bayesian networks: scores, searches, equivalence classes and fitted parameters."""
