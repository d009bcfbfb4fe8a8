"""The scheduler and a worker, run by hand in the test's own process. The journeys use real ones."""

from collections import deque
from contextlib import suppress
from functools import cache

from django.utils import timezone

from config.celery import app
from config.core.jobs import outbox
from games.services import timers


class Killed(BaseException):
    """Ends a task as its worker's death would: no handler runs."""


def die(*_, **__):
    raise Killed


@cache
def _load_tasks():
    """Once, because Celery runs all of Django's system checks each time."""
    app.loader.import_default_modules()


class Work:
    def __init__(self):
        _load_tasks()
        self.queued = deque()

    def send(self, task, **options):
        self.queued.append((task, options))

    def sweep(self):
        outbox.sweep(now=timezone.now())
        timers.sweep(now=timezone.now())

    def step(self):
        name, options = self.queued.popleft()
        task = app.tasks[name]
        task.push_request(**options.get("headers", {}))
        try:
            with suppress(Killed):
                task(*options.get("args", ()))
        finally:
            task.pop_request()

    def drain(self):
        """Do everything that is due now."""
        self.sweep()
        while self.queued:
            self.step()
            if not self.queued:
                self.sweep()
