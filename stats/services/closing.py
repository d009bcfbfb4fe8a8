"""Close the months that have ended, however long ago."""

from datetime import datetime, timedelta

from accounts.jobs import job
from accounts.models import Job
from accounts.queue import Lane
from stats import months
from stats.models import Month
from stats.services import people, recording, titles
from stats.services.writing import attempt, exclusively


@job("close-months", Lane.CHORES, every=timedelta(seconds=30))
def close_months(*, now: datetime) -> None:
    ended = Month.objects.filter(closed=False, month__lt=months.month_of(now))
    if not ended.exists():
        return
    _catch_up(now)
    for month in ended.order_by("month").values_list("month", flat=True):
        with exclusively():
            Month.objects.filter(month=month).update(closed=True)
            titles.award(month, now)


def _catch_up(now: datetime) -> None:
    """Results that are still owed come first, so that the wrong player is not congratulated."""
    for kind in (recording.record_game, people.recount_player):
        for owed in Job.objects.filter(kind=kind.name):
            # One that fails is left to its own job, which mends the titles when it succeeds.
            attempt(kind, now=now, **owed.arguments)
