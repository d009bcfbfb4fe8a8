"""A Celery worker for some of the lanes."""

import logging
import os
import socket
from collections.abc import Sequence
from typing import Any

from celery.exceptions import WorkerShutdown
from celery.signals import task_failure
from django.conf import settings

from accounts.queue import Lane
from config.celery import app
from config.running.duties import reporting_as
from config.running.lanes import THREADS, LanePool
from config.running.stopping import on_stop
from games import searchers

log = logging.getLogger(__name__)

# An AI gives its connection back while it thinks; other work may keep one while a slow server answers.
CONNECTIONS = THREADS | {Lane.MOVES: 8}


def run(lanes: Sequence[Lane]) -> None:
    if pool := settings.DATABASES["default"]["OPTIONS"].get("pool"):
        pool["max_size"] = sum(CONNECTIONS[lane] for lane in lanes)
    if app.conf.broker_url.startswith("filesystem:"):
        app.conf.broker_transport_options["polling_interval"] = 0.01 if Lane.MOVES in lanes else 0.05
    # Django's checks would import every view, which costs a second at each start.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    worker = app.WorkController(
        hostname=f"{os.getpid()}@{socket.gethostname()}",
        queues=[lane.value for lane in lanes],
        pool_cls=LanePool,
        concurrency=sum(THREADS[lane] for lane in lanes),
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
    if {Lane.MOVES, Lane.ANALYSIS} & set(lanes):
        searchers.warm_up_in_background()
    on_stop(_shut_down)
    with reporting_as(*(f"worker:{lane}" for lane in lanes)):
        worker.start()


@task_failure.connect
def _log_failure(sender: Any, exception: Exception, args: Sequence[str], **_: Any) -> None:
    log.error("Task %s failed for %s", sender.name, ", ".join(args), exc_info=exception)


def _shut_down() -> None:
    on_stop(lambda: None)
    raise WorkerShutdown(0)
