"""Metrics are added up in the database, the one thing that all processes of a site share.

So any web process reports the whole site, workers on other machines included, and counts outlive a restart.
"""

import json
import threading
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Q, Sum
from prometheus_client import CollectorRegistry, Metric

from config.core import metrics
from config.core.models import new_id
from config.operations.models import Reading

PUBLISH_EVERY = 3
GONE_AFTER = timedelta(seconds=15)

Key = tuple[str, str]

_ADD = """
    INSERT INTO operations_reading (name, labels, process, value, updated_at) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (name, labels, process) DO UPDATE SET value = operations_reading.value + excluded.value
"""


class Publisher:
    def __init__(self, registry: CollectorRegistry) -> None:
        self.registry = registry
        self.process = new_id()
        self.failing = False
        """Whether the database refused the latest write."""
        self._published: dict[Key, float] = {}
        self._lock = threading.Lock()

    def publish(self, *, now: datetime) -> None:
        with self._lock:
            counts, gauges = self._samples(gauges=False), self._samples(gauges=True)
            try:
                self._store(counts, gauges, now)
            except Exception:
                self.failing = True
                raise
            self._published, self.failing = counts, False

    def withdraw(self) -> None:
        with self._lock:
            Reading.objects.filter(process=self.process).delete()

    def _samples(self, *, gauges: bool) -> dict[Key, float]:
        return {
            (sample.name, json.dumps(sample.labels)): sample.value
            for family in self.registry.collect()
            if (family.type == "gauge") == gauges
            for sample in family.samples
            if not sample.name.endswith("_created")
        }

    @transaction.atomic
    def _store(self, counts: dict[Key, float], gauges: dict[Key, float], now: datetime) -> None:
        at = connection.ops.adapt_datetimefield_value(now)
        # In one order for all processes, so that they cannot deadlock.
        changed = sorted(key for key, value in counts.items() if value != self._published.get(key))
        rows = [(*key, "", counts[key] - self._published.get(key, 0), at) for key in changed]
        rows += [(*key, self.process, value, at) for key, value in gauges.items()]
        long_gone = Q(process__gt="", updated_at__lt=now - 10 * GONE_AFTER)
        Reading.objects.filter(Q(process=self.process) | long_gone).delete()
        with connection.cursor() as cursor:
            cursor.executemany(_ADD, rows)


PUBLISHER = Publisher(metrics.REGISTRY)


def totals(*, now: datetime, **only: str) -> Iterator[tuple[str, dict[str, str], float]]:
    current = Reading.objects.filter(Q(process="") | Q(updated_at__gte=now - GONE_AFTER), **only)
    for name, labels, total in current.values_list("name", "labels").annotate(total=Sum("value")):
        yield name, json.loads(labels), total


def families(*, now: datetime) -> Iterator[Metric]:
    samples = defaultdict(list)
    for name, labels, total in totals(now=now):
        samples[name].append((name, labels, total))
    for own in metrics.REGISTRY.collect():
        family = Metric(own.name, own.documentation, own.type)
        found = [
            row for end in ("", "_total", "_bucket", "_count", "_sum") for row in samples[own.name + end]
        ]
        for name, labels, total in sorted(found, key=_in_prometheus_order):
            family.add_sample(name, labels, total)
        yield family


def _in_prometheus_order(sample: tuple[str, dict[str, str], float]) -> tuple[list[str], str, float]:
    name, labels, _ = sample
    return [value for label, value in labels.items() if label != "le"], name, float(labels.get("le", 0))
