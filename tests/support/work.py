"""The scheduler and a worker, run by hand in the test's own process. The journeys use real ones."""

from collections import deque

from django.utils import timezone

from accounts import jobs
from config.celery import app
from games.services import waking


class Work:
    def __init__(self):
        app.loader.import_default_modules()
        self.queued = deque()

    def send(self, task, argument, lane):
        self.queued.append((task, argument))

    def sweep(self):
        jobs.sweep(now=timezone.now())
        waking.sweep(now=timezone.now())

    def step(self):
        task, argument = self.queued.popleft()
        app.tasks[task].run(argument)

    def drain(self):
        """Do everything that is due now."""
        self.sweep()
        while self.queued:
            self.step()
            if not self.queued:
                self.sweep()
