"""How long every feature takes, through each interface. See docs/benchmarks/speed.md."""
