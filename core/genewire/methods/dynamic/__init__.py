"""Dynamic Bayesian networks: each gene is explained by the time points before."""
