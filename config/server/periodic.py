"""Calls that a process repeats for as long as it runs."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from config.core import metrics
from config.operations.samples import PUBLISH_EVERY, PUBLISHER

log = logging.getLogger(__name__)


class Duty:
    """A run of failures is logged once, and holds up no other duty."""

    def __init__(self, call: Callable[..., object], every: float = 0) -> None:
        self.call = call
        self.name = f"{call.__module__}.{call.__name__}"
        self.every = every
        self.next_at = 0.0
        self.failing = False

    def do_if_due(self) -> None:
        if time.monotonic() < self.next_at:
            return
        try:
            self.call(now=timezone.now())
        except Exception:
            if not self.failing:
                log.exception("%s failed, and is tried again until it works", self.name)
            self.failing = True
        else:
            if self.failing:
                log.info("%s works again", self.name)
            self.failing, self.next_at = False, time.monotonic() + self.every
        finally:
            close_old_connections()


@contextmanager
def repeating(call: Callable[[], object], every: float) -> Iterator[None]:
    """Call it on another thread during the block, and once more at its end."""
    ended = threading.Event()

    def repeat() -> None:
        call()
        while not ended.wait(every):
            call()
        call()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join(1)


@contextmanager
def reporting_as(*parts: str) -> Iterator[None]:
    """Tell the site, during the block, that these parts run and what they have counted."""
    for part in parts:
        metrics.PROCESSES.labels(part).set(1)
    with repeating(Duty(PUBLISHER.publish).do_if_due, PUBLISH_EVERY):
        yield
        # On a busy machine the last report can come after the withdrawal.
        for part in parts:
            metrics.PROCESSES.labels(part).set(0)
    with suppress(DatabaseError):
        PUBLISHER.withdraw()
