"""Trains the networks of Kentucky Discard's searcher: `python -m benchmarks.tuning.discard`."""
