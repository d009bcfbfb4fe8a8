"""How the apps above this one hear about a game."""

from django.dispatch import Signal

finished = Signal()
"""Carries `game` and `now`. Sent inside the transaction that ends it, once its seats have their outcomes."""
