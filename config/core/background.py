"""A queue with a thread that empties it, for output that must hold up nobody and may be lost."""

import atexit
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import Full, Queue
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_WAITING = 10_000
LAST_WORDS_SECONDS = 1.0


class BackgroundQueue(Generic[T]):
    """The first item starts the thread. It runs `consume`, which calls `task_done` for each item that it gets."""

    def __init__(self, name: str, consume: Callable[[Queue[T]], None]) -> None:
        self._name, self._consume = name, consume
        self._waiting = cache(self._start)
        # A forked child has none of its parent's threads.
        os.register_at_fork(after_in_child=self._waiting.cache_clear)

    def put(self, item: T) -> None:
        """It is dropped if too many are waiting."""
        with suppress(Full):
            self._waiting().put_nowait(item)

    def flush(self) -> None:
        """Give the thread a moment to finish, before the process ends."""
        deadline = time.monotonic() + LAST_WORDS_SECONDS
        has_started = self._waiting.cache_info().currsize
        while has_started and self._waiting().unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.005)

    def _start(self) -> Queue[T]:
        waiting: Queue[T] = Queue(MOST_WAITING)
        threading.Thread(target=self._consume, args=[waiting], name=self._name, daemon=True).start()
        atexit.register(self.flush)
        return waiting
