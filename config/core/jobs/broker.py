"""Messages to the workers. One may be lost, because a sweep finds its work in the database."""

import logging
import queue
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Any

from config.celery import app
from config.core.background import BackgroundQueue

log = logging.getLogger(__name__)

RETRY_PAUSE = 0.5


class Queue(StrEnum):
    """`cardpost worker` gives each its own threads, so that slow work in one never holds up another."""

    MOVES = "moves"
    CHORES = "chores"
    MAIL = "mail"
    WEBHOOKS = "webhooks"
    ANALYSIS = "analysis"


Message = tuple[str, dict[str, Any]]


def send(task: str, **options: Any) -> None:
    """Like `send_task`, but it returns at once whatever state the broker is in: a thread does the sending."""
    _outgoing.put((task, options))


def share(accounts: Sequence[str], *, urgent: bool = False) -> dict[str, Any]:
    """Headers that tell `cardpost worker` whose work a task is, and whether it is due at a set time."""
    return {"accounts": list(accounts), "urgent": urgent}


def is_reachable() -> bool:
    try:
        with _connected():
            return True
    except Exception:
        return False


@contextmanager
def _connected() -> Iterator[Any]:
    with app.connection_for_write(connect_timeout=2) as connection:
        yield connection.ensure_connection(max_retries=0)


def _publish(
    producer: Any,
    declared: set[str],
    task: str,
    *,
    args: Sequence[Any] = (),
    headers: dict[str, Any] | None = None,
    task_id: str | None = None,
    queue: str | None = None,
    eta: datetime | None = None,
) -> None:
    """A message of Celery's protocol 2. `send_task` costs twice as much, and every turn against the AI sends one."""
    queue, task_id = queue or _queue_of(task), task_id or str(uuid.uuid4())
    producer.publish(
        (args, {}, {}),
        exchange="",
        routing_key=queue,
        serializer="json",
        delivery_mode="persistent",
        declare=[] if queue in declared else [app.amqp.queues[queue]],
        correlation_id=task_id,
        headers={
            "lang": "py",
            "task": task,
            "id": task_id,
            "eta": eta and eta.isoformat(),
            **(headers or {}),
        },
    )
    declared.add(queue)


@cache
def _queue_of(task: str) -> str:
    return app.amqp.router.route({}, task)["queue"].name


def _keep_sending(messages: queue.Queue[Message]) -> None:
    """The message in hand outlives a lost connection, so a broker's restart delays nothing until the sweep."""
    (task, options), failures = messages.get(), 0
    while True:
        try:
            with _connected() as connection:
                producer, declared = connection.Producer(), set[str]()
                while True:
                    _publish(producer, declared, task, **options)
                    messages.task_done()
                    (task, options), failures = messages.get(), 0
        except Exception as error:
            failures += 1
            if failures == 2:
                log.warning("The broker takes no tasks, which wait until it is back: %s", error)
            time.sleep(RETRY_PAUSE if failures > 1 else 0)


_outgoing = BackgroundQueue("broker", _keep_sending)
