"""The outbox: a task is stored as a job in the transaction that causes it, and sent to a worker after the commit.

The scheduler sends a job again until it is done, so every task must be safe to run twice.
"""

import inspect
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from celery.contrib.django.task import DjangoTask
from celery.result import AsyncResult
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from config.celery import app
from config.core import failures, metrics
from config.core.db import sql
from config.core.jobs import broker
from config.core.jobs.leases import WORKER_LOST, Lease
from config.core.models import Job, new_id

log = logging.getLogger(__name__)

RESEND_AFTER = timedelta(seconds=10)
LEASE = timedelta(seconds=15)
SWEEP_BATCH = 500
RUNNING = "(running)"
"""A job's `last_error` from the start of an attempt until its end."""


class Later(Exception):
    """Raised by a task whose time has not come. It is no failure."""

    def __init__(self, when: datetime) -> None:
        self.when = when


class DurableTask(DjangoTask):
    """A task that is sent through the outbox, by `delay` too. These attributes are options of `shared_task`."""

    queue: str | None = None
    """Wins over `CELERY_TASK_ROUTES`, which Celery prefers: it warns of this option since 5.7."""
    longest_attempt = timedelta(minutes=15)
    """After this its lease is no longer renewed, and the attempt has failed. A mail server may take ten minutes."""
    attempts = 16
    """Each counts when it begins, so one that kills its worker counts too."""
    on_give_up: Callable[..., None] | None = None
    """Called with the job's arguments when its last attempt has failed, to tell whoever asked for it."""
    every: timedelta | None = None
    """Makes it recur by itself."""
    stored_as = ""
    """The kind of its jobs, where that is not its name. Both are stored: never change one."""

    @property
    def kind(self) -> str:
        return self.stored_as or self.name

    @property
    def queue_name(self) -> str:
        return self.queue or app.amqp.router.route({}, self.name)["queue"].name

    def apply_async(self, args: Any = None, kwargs: Any = None, **options: Any) -> AsyncResult:
        """Store a job. A `task_id` is its key, so a pending job with the same one is replaced."""
        if unknown := options.keys() - {"countdown", "eta", "task_id"}:
            raise TypeError(f"A job takes only countdown, eta and task_id, not {', '.join(sorted(unknown))}.")
        now, signature = timezone.now(), inspect.signature(self.run)
        call = signature.bind(*args or (), **kwargs or {})
        arguments = dict(zip(signature.parameters, call.args, strict=False)) | call.kwargs
        at = options.get("eta") or now + timedelta(seconds=options.get("countdown") or 0)
        return self.AsyncResult(_store(self, arguments, now, options.get("task_id"), at))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """A message from the outbox names its job, which has the arguments. Any other call just runs."""
        if job_id := self.request.get("job"):
            return run(job_id=job_id, now=timezone.now())
        return super().__call__(*args, **kwargs)


@cache
def tasks() -> dict[str, DurableTask]:
    """By the kind of their jobs."""
    autodiscover_modules("tasks")
    return {task.kind: task for task in app.tasks.values() if isinstance(task, DurableTask)}


def _named(name: str) -> DurableTask:
    tasks()
    return app.tasks[name]


def enqueue(
    task: str, /, *, now: datetime, key: str | None = None, at: datetime | None = None, **arguments: Any
) -> str:
    """Store a job and return its id. One of the same task and key is replaced.

    The task goes by its name, because `tasks.py` imports the services that call this.
    """
    return _store(_named(task), arguments, now, key, at or now)


def _store(task: DurableTask, arguments: Any, now: datetime, key: str | None, at: datetime) -> str:
    due_at = max(at, now)
    job = Job(
        id=f"{task.kind}:{key or new_id()}",
        kind=task.kind,
        arguments=arguments,
        due_at=due_at,
        sweep_at=due_at if due_at > now else now + RESEND_AFTER,
    )
    replaced = ["arguments", "due_at", "sweep_at", "attempts", "last_error"]
    Job.objects.bulk_create([job], update_conflicts=True, unique_fields=["id"], update_fields=replaced)
    if due_at == now:
        transaction.on_commit(lambda: _send(task, job.id, arguments))
    return job.id


def _send(task: DurableTask, job_id: str, arguments: Any) -> None:
    """A job with an `account_id` among its arguments comes out of that account's share of the workers."""
    headers = {"job": job_id} | broker.share([account] if (account := arguments.get("account_id")) else [])
    # The argument makes the body differ from other jobs', because waiting twins are told by their bodies.
    broker.send(task.name, args=[job_id], task_id=job_id, headers=headers, queue=task.queue_name)


def cancel(task: str, key: str) -> None:
    Job.objects.filter(id=f"{_named(task).kind}:{key}").delete()


def pending(task: str) -> QuerySet[Job]:
    return Job.objects.filter(kind=_named(task).kind)


def is_alive(task: str, key: str) -> bool:
    """Whether the job waits or runs: it is neither done nor given up."""
    return Job.objects.filter(id=f"{_named(task).kind}:{key}", sweep_at__isnull=False).exists()


def start_chores(*, now: datetime) -> None:
    chores = [
        Job(id=kind, kind=kind, due_at=now, sweep_at=now) for kind, task in tasks().items() if task.every
    ]
    Job.objects.bulk_create(chores, ignore_conflicts=True)


def sweep(*, now: datetime) -> int:
    """Queue the jobs whose time has come, or whose message was lost."""
    # The scheduler asks four times a second, and through the ORM that would be most of an idle site's work.
    if not sql.rows("SELECT 1 FROM accounts_job WHERE sweep_at <= %s LIMIT 1", [now]):
        return 0
    due = Job.objects.filter(sweep_at__lte=now, kind__in=tasks())
    found = list(due.order_by("sweep_at").values_list("id", "kind", "arguments")[:SWEEP_BATCH])
    if found:
        due.filter(id__in=[job_id for job_id, _, _ in found]).update(sweep_at=now + RESEND_AFTER)
    for job_id, kind, arguments in found:
        _send(tasks()[kind], job_id, arguments)
    return len(found)


def run(*, job_id: str, now: datetime) -> None:
    found = Job.objects.filter(id=job_id, sweep_at__isnull=False).first()
    if found is None:
        return
    if found.due_at > now:
        # Another worker has it, or this machine's clock is a little behind the sender's.
        Job.objects.filter(id=job_id, due_at=found.due_at).update(sweep_at=found.due_at)
        return
    task, until = tasks()[found.kind], now + LEASE
    as_found = Job.objects.filter(id=job_id, due_at=found.due_at)
    if found.last_error == RUNNING:
        log.error("Job %s failed: its worker died or hangs", job_id)
        _fail(as_found, found, found.attempts, WORKER_LOST, now)
    elif as_found.update(due_at=until, sweep_at=until, attempts=found.attempts + 1, last_error=RUNNING):
        _run_leased(found, task, now)


def _run_leased(found: Job, task: DurableTask, now: datetime) -> None:
    # A job that was replaced meanwhile has another `due_at`, and so is left alone.
    lease = Lease(Job, found.id, ["due_at", "sweep_at"], LEASE, now, now + task.longest_attempt)
    try:
        with lease:
            task.run(**found.arguments)
    except Later as later:
        lease.mine.update(
            due_at=later.when, sweep_at=later.when, attempts=found.attempts, last_error=found.last_error
        )
    except Exception as error:
        log.exception("Job %s failed", found.id)
        _fail(lease.mine, found, found.attempts + 1, failures.describe(error), lease.renewed_at)
    else:
        if task.every:
            lease.mine.update(due_at=now + task.every, sweep_at=now + task.every, attempts=0, last_error="")
        else:
            lease.mine.delete()


def _fail(row: QuerySet[Job], job: Job, attempts: int, error: str, now: datetime) -> None:
    task, again = tasks()[job.kind], now + back_off(attempts)
    is_last = not task.every and attempts >= task.attempts
    if not row.update(due_at=again, sweep_at=None if is_last else again, last_error=error):
        return
    metrics.JOB_FAILURES.labels(task.kind).inc()
    if is_last:
        log.error("Job %s is given up after %s attempts", job.id, attempts)
        # Celery makes each option an attribute of the task's class, where a function would become a method.
        if tell := type(task).on_give_up:
            tell(**job.arguments)


def back_off(attempts: int) -> timedelta:
    """5 seconds, doubling up to an hour."""
    return timedelta(seconds=min(5 * 2 ** min(attempts - 1, 10), 3600))
