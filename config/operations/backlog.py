"""Metrics that are read from the work owed, so that they are true also when no worker runs."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Min
from django.utils.module_loading import autodiscover_modules
from prometheus_client.core import GaugeMetricFamily

from accounts import jobs
from accounts.models import Job
from accounts.queue import Lane


def families(*, now: datetime) -> Iterator[GaugeMetricFamily]:
    ages = GaugeMetricFamily(
        "cardpost_queue_age_seconds", "How long the oldest work that is due has waited.", labels=["lane"]
    )
    for lane, since in _oldest_due(now).items():
        ages.add_metric([lane], (now - since).total_seconds())
    yield ages
    given_up = Job.objects.filter(sweep_at=None).count()
    yield GaugeMetricFamily(
        "cardpost_jobs_given_up", "Jobs that failed too often to be tried again.", given_up
    )


def _oldest_due(now: datetime) -> dict[Lane, datetime]:
    autodiscover_modules("tasks")
    oldest = dict.fromkeys(Lane, now)
    due = Job.objects.filter(sweep_at__isnull=False, due_at__lte=now, kind__in=jobs.KINDS)
    for kind, since in due.values_list("kind").annotate(since=Min("due_at")):
        lane = jobs.KINDS[kind].lane
        oldest[lane] = min(oldest[lane], since)
    return oldest
