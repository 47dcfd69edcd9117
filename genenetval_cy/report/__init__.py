"""The files that a run writes: tables, a CX2 network, plots and an HTML report."""
