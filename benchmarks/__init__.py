"""Timings and statistical checks on real data. `python -m benchmarks --help` lists them."""
