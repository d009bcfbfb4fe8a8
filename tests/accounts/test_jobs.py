from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts import jobs
from accounts.models import Job
from accounts.queue import Lane

pytestmark = pytest.mark.usefixtures("site", "clock")


@pytest.fixture
def declare(monkeypatch):
    monkeypatch.setattr(jobs, "KINDS", {})
    return lambda handler, **options: jobs.job("sample", Lane.CHORES, **options)(handler)


def test_a_job_delivered_again_while_it_runs_is_done_once(declare, work):
    done = []

    def handler(now, word):
        jobs.run(job_id="sample:one", now=now)
        done.append(word)

    declare(handler).owe(now=timezone.now(), key="one", word="hello")
    work.queued *= 2
    work.drain()
    assert done == ["hello"]
    assert not Job.objects.exists()


def test_a_job_that_is_rolled_back_is_neither_stored_nor_queued(declare, work):
    with transaction.atomic():
        declare(print).owe(now=timezone.now())
        transaction.set_rollback(True)
    assert not work.queued
    assert not Job.objects.exists()


def test_the_sweep_finds_a_job_whose_message_was_lost(declare, work, clock):
    done = []
    declare(lambda now: done.append(now)).owe(now=timezone.now())
    work.queued.clear()
    clock.shift(jobs.RESEND_AFTER)
    work.drain()
    assert len(done) == 1


def test_a_failing_job_is_retried_with_back_off_and_then_kept_for_the_operator(declare, work, clock):
    declare(lambda now: 1 / 0, attempts=3).owe(now=timezone.now())
    attempts = []
    for _ in range(6):
        work.drain()
        attempts.append(Job.objects.get().attempts)
        clock.shift(5)
    assert attempts == [1, 2, 2, 3, 3, 3]
    assert Job.objects.get().sweep_at is None


def test_a_job_owed_again_while_it_runs_is_not_lost(declare, work):
    done = []

    def handler(now, turn):
        done.append(turn)
        if turn == 1:
            kind.owe(now=now, key="same", turn=2)

    kind = declare(handler)
    kind.owe(now=timezone.now(), key="same", turn=1)
    work.drain()
    assert done == [1, 2]


def test_a_chore_recurs(declare, work, clock):
    done = []
    declare(lambda now: done.append(now), every=timedelta(minutes=1))
    for _ in range(5):
        jobs.start_chores(now=timezone.now())
        work.drain()
        clock.shift(30)
    assert len(done) == 3
