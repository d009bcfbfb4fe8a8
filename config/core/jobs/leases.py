"""A worker's claim on a row. It is short, so that a dead worker's soon lapses, and a live worker renews it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self

from django.db.models import Model, QuerySet

LOOK_EVERY = 0.5
"""Seconds between a worker's calls of `renew`."""
WORKER_LOST = "WorkerLost"
"""The error of an attempt whose lease lapsed."""

_held: set["Lease"] = set()


@dataclass(eq=False)
class Lease:
    """The holder has stored `renewed_at + length` in the row's `columns`. It is renewed during a `with` block."""

    model: type[Model]
    id: object
    columns: Sequence[str]
    length: timedelta
    renewed_at: datetime
    give_up_at: datetime
    """An attempt that is still running then is taken to hang, and its lease is left to lapse."""
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def mine(self) -> QuerySet[Any]:
        """The row, unless somebody else has taken it over or replaced it."""
        return self.model._default_manager.filter(
            pk=self.id, **{self.columns[0]: self.renewed_at + self.length}
        )

    def __enter__(self) -> Self:
        _held.add(self)
        return self

    def __exit__(self, *error: object) -> None:
        # A renewal that is under way ends first, so that `mine` stays true afterwards.
        with self._lock:
            _held.discard(self)

    def renew_if_due(self, now: datetime) -> None:
        with self._lock:
            is_due = self in _held and self.renewed_at + self.length / 4 <= now < self.give_up_at
            if is_due and self.mine.update(**dict.fromkeys(self.columns, now + self.length)):
                self.renewed_at = now


def renew(*, now: datetime) -> None:
    """Most work is done before its first renewal is due, and so costs nothing here."""
    for lease in _held.copy():
        lease.renew_if_due(now)
