"""The outbox: work is stored in the transaction that causes it, and done by a worker after the commit.

A handler is called as `handler(now=..., **arguments)` and must be safe to run twice. It lives in, or is
imported by, its app's `tasks` module.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from accounts import failures, metrics, queue
from accounts.models import Job, new_id
from accounts.queue import Lane

log = logging.getLogger(__name__)

RESEND_AFTER = timedelta(seconds=10)
SWEEP_BATCH = 500

Handler = Callable[..., None]
KINDS: dict[str, "JobKind"] = {}


class Later(Exception):
    """Raised by a handler whose time has not come. It is no failure."""

    def __init__(self, when: datetime) -> None:
        self.when = when


@dataclass(frozen=True)
class JobKind:
    name: str
    handler: Handler
    lane: Lane
    lease: timedelta
    attempts: int
    every: timedelta | None

    def owe(
        self, *, now: datetime, key: str | None = None, at: datetime | None = None, **arguments: Any
    ) -> str:
        """Store a job and return its id. One of the same kind and key is replaced."""
        due_at = max(at or now, now)
        job = Job(
            id=f"{self.name}:{key or new_id()}",
            kind=self.name,
            arguments=arguments,
            due_at=due_at,
            sweep_at=due_at if due_at > now else now + RESEND_AFTER,
        )
        replaced = ["arguments", "due_at", "sweep_at", "attempts", "last_error"]
        Job.objects.bulk_create([job], update_conflicts=True, unique_fields=["id"], update_fields=replaced)
        if due_at == now:
            transaction.on_commit(lambda: self.announce(job.id))
        return job.id

    def cancel(self, key: str) -> None:
        Job.objects.filter(id=f"{self.name}:{key}").delete()

    def announce(self, job_id: str) -> None:
        queue.send("accounts.tasks.run_job", job_id, self.lane)


def job(
    name: str,
    lane: Lane,
    *,
    lease: timedelta = timedelta(seconds=60),
    attempts: int = 16,
    every: timedelta | None = None,
) -> Callable[[Handler], JobKind]:
    """Declare a kind of job; with `every`, a chore that recurs by itself. Names are stored: never change one."""

    def declare(handler: Handler) -> JobKind:
        KINDS[name] = JobKind(name, handler, lane, lease, attempts, every)
        return KINDS[name]

    return declare


def start_chores(*, now: datetime) -> None:
    chores = [Job(id=name, kind=name, due_at=now, sweep_at=now) for name, kind in KINDS.items() if kind.every]
    Job.objects.bulk_create(chores, ignore_conflicts=True)


def sweep(*, now: datetime) -> int:
    """Queue the jobs whose time has come, or whose message was lost."""
    due = Job.objects.filter(sweep_at__lte=now, kind__in=KINDS)
    found = dict(due.order_by("sweep_at").values_list("id", "kind")[:SWEEP_BATCH])
    if found:
        due.filter(id__in=found).update(sweep_at=now + RESEND_AFTER)
    for job_id, kind in found.items():
        KINDS[kind].announce(job_id)
    return len(found)


def run(*, job_id: str, now: datetime) -> None:
    found = Job.objects.filter(id=job_id, sweep_at__isnull=False).first()
    if found is None:
        return
    if found.due_at > now:
        # Another worker has it, or this machine's clock is a little behind the sender's.
        Job.objects.filter(id=job_id, due_at=found.due_at).update(sweep_at=found.due_at)
        return
    kind = KINDS[found.kind]
    until = now + kind.lease
    if Job.objects.filter(id=job_id, due_at=found.due_at).update(due_at=until, sweep_at=until):
        _run_leased(found, kind, until, now)


def _run_leased(found: Job, kind: JobKind, until: datetime, now: datetime) -> None:
    # A job that was replaced meanwhile has another `due_at`, and so is left alone.
    mine = Job.objects.filter(id=found.id, due_at=until)
    try:
        kind.handler(now=now, **found.arguments)
    except Later as later:
        mine.update(due_at=later.when, sweep_at=later.when)
    except Exception as error:
        log.exception("Job %s failed", found.id)
        metrics.JOB_FAILURES.labels(kind.name).inc()
        attempts = found.attempts + 1
        again = now + back_off(attempts)
        sweep_at = again if kind.every or attempts < kind.attempts else None
        mine.update(due_at=again, sweep_at=sweep_at, attempts=attempts, last_error=failures.describe(error))
    else:
        if kind.every:
            mine.update(due_at=now + kind.every, sweep_at=now + kind.every, attempts=0, last_error="")
        else:
            mine.delete()


def back_off(attempts: int) -> timedelta:
    """5 seconds, doubling up to an hour."""
    return timedelta(seconds=min(5 * 2 ** min(attempts - 1, 10), 3600))
