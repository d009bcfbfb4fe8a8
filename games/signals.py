"""How the apps above this one hear about a game or a tournament."""

from django.dispatch import Signal

finished = Signal()
"""Carries `game` and `now`. Sent inside the transaction that ends it, once its seats have their outcomes."""

long_wait_ended = Signal()
"""Carries `game` and `now`. It may have waited for over a week, and waits no more, in this transaction."""

seat_moved = Signal()
"""Carries `game` and `now`. A seat of a finished game has gone to another account, in this transaction."""

entering_daily = Signal()
"""Carries `account`, which is about to enter a daily or begin one of its boards. A receiver may raise a refusal."""
