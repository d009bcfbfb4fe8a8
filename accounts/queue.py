"""Hints to the workers. A hint may be lost, because a sweep finds the work in the database."""

import logging
from enum import StrEnum

import celery

log = logging.getLogger(__name__)


class Lane(StrEnum):
    """Each lane has its own threads, so that slow work in one never holds up another."""

    MOVES = "moves"
    CHORES = "chores"
    MAIL = "mail"
    WEBHOOKS = "webhooks"
    ANALYSIS = "analysis"


def send(task: str, argument: str, lane: Lane) -> None:
    try:
        celery.current_app.send_task(task, [argument], queue=lane.value, retry=False)
    except Exception as error:
        log.warning("The broker did not take %s, which is left to the sweep: %r", task, error)
