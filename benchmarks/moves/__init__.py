"""What a move costs, against boardgame.io on the same PostgreSQL: `python -m benchmarks.moves`."""
