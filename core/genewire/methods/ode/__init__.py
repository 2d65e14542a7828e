"""Sparse linear differential equations."""
