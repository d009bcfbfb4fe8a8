"""The scheduler: it queues whatever the database says is due. It keeps nothing, so any number may run."""

import logging
import time
from collections.abc import Callable

from django.db import close_old_connections
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from accounts import jobs
from config.running.stopping import StopRequest

log = logging.getLogger(__name__)

PAUSE = 0.25


class Duty:
    """A call that is repeated. A run of failures is logged once, and holds up no other duty."""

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


def run() -> None:
    stop = StopRequest()
    autodiscover_modules("tasks")
    duties = [Duty(jobs.start_chores, every=60), Duty(jobs.sweep)]
    while not stop:
        for duty in duties:
            duty.do_if_due()
        time.sleep(PAUSE)
