"""Trains the weights of the Frank's Zoo player: `python -m benchmarks.tuning.zoo`."""
