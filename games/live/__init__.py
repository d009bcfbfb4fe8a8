"""Live updates: who is listening in this process, and how news of a game reaches them."""
