"""Tell every web process of a change on PostgreSQL, after its commit.

A commit that notifies holds a site-wide lock until it is flushed, which would allow one move for each flush. One that
only notifies is not flushed. The notices of a process that dies just then are lost, and the hub's check finds that.
"""

import queue
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar

import msgspec
from django.db import Error, connection

from config.core.background import BackgroundQueue
from config.core.db import sql

LARGEST_BATCH = 500
PAUSE_FOR_EACH, LONGEST_PAUSE = 0.001, 0.01
"""After a batch. A quiet process sends at once, and a busy one sends many notices in a statement."""
IDLE_SECONDS = 0.1

# One that is too long for PostgreSQL would fail the whole batch.
_NOTIFY = """
    SELECT count(pg_notify(n->>0, n->>1)) FROM jsonb_array_elements(%s::jsonb) n WHERE octet_length(n->>1) < 8000
"""

Notices = Sequence[tuple[str, str]]
"""Each is a channel and a payload."""

_kept: ContextVar[list[tuple[str, str]] | None] = ContextVar("kept", default=None)
_is_direct = ContextVar("is_direct", default=False)


def send(notices: Notices) -> None:
    """Outside `direct` it returns at once: a thread does the sending."""
    if (kept := _kept.get()) is not None:
        kept += notices
    elif _is_direct.get():
        with suppress(Error):
            _notify(notices)
    else:
        _outgoing.put(notices)


@contextmanager
def direct() -> Iterator[None]:
    """The block sends its notices itself. Where no request waits for it, that is cheaper than waking a thread."""
    token = _is_direct.set(True)
    try:
        yield
    finally:
        _is_direct.reset(token)


@contextmanager
def held_back() -> Iterator[list[tuple[str, str]]]:
    """The block's notices are sent at its end, but for those that it takes out of the list."""
    kept: list[tuple[str, str]] = []
    token = _kept.set(kept)
    try:
        yield kept
    finally:
        _kept.reset(token)
        if kept:
            send(kept)


def _notify(notices: Notices) -> None:
    sql.rows(_NOTIFY, [msgspec.json.encode(notices).decode()])


def _keep_sending(waiting: queue.Queue[Notices]) -> None:
    while True:
        first = waiting.get()
        # A failure is an outage, which every request reports. An empty queue gives the connection back too.
        with suppress(Exception):
            while True:
                next_at = _send_batch(first, waiting)
                first = waiting.get(timeout=IDLE_SECONDS)
                if (pause := next_at - time.monotonic()) > 0:
                    time.sleep(pause)
        with suppress(Exception):
            connection.close()


def _send_batch(first: Notices, waiting: queue.Queue[Notices]) -> float:
    """Return the time for the next."""
    batch = [first, *(waiting.get() for _ in range(min(waiting.qsize(), LARGEST_BATCH)))]
    try:
        _notify([one for notices in batch for one in notices])
    finally:
        for _ in batch:
            waiting.task_done()
    if sql.connection_is_wanted(connection):
        connection.close()
    return time.monotonic() + min(len(batch) * PAUSE_FOR_EACH, LONGEST_PAUSE)


_outgoing = BackgroundQueue("notices", _keep_sending)
