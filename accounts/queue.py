"""Hints to the workers. A hint may be lost, because a sweep finds the work in the database."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from functools import cache
from queue import Full, Queue
from typing import Any
from uuid import uuid4

import celery

log = logging.getLogger(__name__)

MOST_WAITING = 10_000
RETRY_PAUSE = 0.5


class Lane(StrEnum):
    """Each lane has its own threads, so that slow work in one never holds up another."""

    MOVES = "moves"
    CHORES = "chores"
    MAIL = "mail"
    WEBHOOKS = "webhooks"
    ANALYSIS = "analysis"


Hint = tuple[str, str, Lane]


def send(task: str, argument: str, lane: Lane) -> None:
    """Returns at once, whatever state the broker is in: a thread of this process does the sending."""
    with suppress(Full):
        _outgoing().put_nowait((task, argument, lane))


def is_reachable() -> bool:
    try:
        with _connected():
            return True
    except Exception:
        return False


@contextmanager
def _connected() -> Iterator[Any]:
    with celery.current_app.connection_for_write(connect_timeout=2) as connection:
        yield connection.ensure_connection(max_retries=0)


@cache
def _outgoing() -> Queue[Hint]:
    hints: Queue[Hint] = Queue(MOST_WAITING)
    threading.Thread(target=_keep_sending, args=[hints], name="hints", daemon=True).start()
    return hints


def _keep_sending(hints: Queue[Hint]) -> None:
    """The hint in hand outlives a lost connection, so a broker's restart delays nothing until the sweep."""
    hint, failures = hints.get(), 0
    while True:
        try:
            with _connected() as connection:
                producer = connection.Producer()
                while True:
                    _publish(producer, *hint)
                    hint, failures = hints.get(), 0
        except Exception as error:
            failures += 1
            if failures == 2:
                log.warning("The broker takes no tasks, which wait until it is back: %s", error)
            time.sleep(RETRY_PAUSE if failures > 1 else 0)


def _publish(producer: Any, task: str, argument: str, lane: Lane) -> None:
    """Celery's task message, version 2, without the routing and signals that `send_task` pays for."""
    producer.publish(
        [[argument], {}, {}],
        headers={"lang": "py", "task": task, "id": str(uuid4())},
        routing_key=lane.value,
        serializer="json",
    )
