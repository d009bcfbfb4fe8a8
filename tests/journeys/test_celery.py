"""Celery's own commands and calls against real workers, on each broker. The tests of a broker share the site."""

import json
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from types import SimpleNamespace

import kombu
import psutil
import psycopg
import pytest
from celery import Celery

from config.core.jobs import outbox, spool
from config.core.jobs.broker import Queue
from tests.support import probes
from tests.support.probes import await_readiness, metric
from tests.support.rabbitmq import RabbitMQ
from tests.support.remote import Player
from tests.support.servers import CHECKOUT, Postgres, Program, Redis, Site, wait_until
from tests.support.uncompiled import UNCOMPILED

pytestmark = pytest.mark.journey

CELERY = [sys.executable, "-m", "celery", "-A", "config"]
EVERY_QUEUE = ",".join(Queue)
BROKERS = {"redis": Redis, "rabbitmq": RabbitMQ, "files": nullcontext}


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="module", params=BROKERS)
def site(request, postgres):
    with BROKERS[request.param]() as broker:
        settings = {
            "DATABASE_URL": postgres.migrated_database(),
            "CELERY_BROKER_URL": broker.url if broker else "",
            "PYTHONPATH": str(CHECKOUT),
        }
        with Site(UNCOMPILED, **settings) as machine:
            web = machine.web()
            machine.scheduler().await_line(probes.SCHEDULER_IS_READY)
            yield SimpleNamespace(machine=machine, web=web, broker=broker, database=settings["DATABASE_URL"])


@contextmanager
def running(site, *command):
    log = site.machine.folder / f"worker-{secrets.token_hex(4)}.log"
    worker = Program(command, log, **site.machine.options)
    worker.is_ready = lambda: "Taking tasks" in worker.output
    try:
        yield worker.start()
    finally:
        status = worker.stop()
        print(worker.output)
    assert status == 0
    # Celery may end a slow child before it has withdrawn its report, which then has to expire.
    seconds = 2 if "--pool" in command else 20
    wait_until(lambda: metric(site.web, "processes", part="worker:mail") == 0, "its absence", seconds=seconds)


def celery(site, *arguments):
    return subprocess.check_output([*CELERY, *arguments], text=True, timeout=120, **site.machine.options)


@contextmanager
def client(site):
    """Another program's Celery application, which knows the broker and nothing of cardpost."""
    with Celery(broker="memory://", set_as_current=False, fixups=[]) as app:
        if site.broker:
            connection = kombu.Connection(site.broker.url)
        else:
            folders = dict.fromkeys(["data_folder_in", "control_folder"], str(site.machine.data / "queue"))
            connection = kombu.Connection(transport=spool.Transport, transport_options=folders)
        with connection:
            yield app, connection


def sql(site, statement, *values):
    with psycopg.connect(site.database) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def newcomer(site):
    name = f"p{secrets.token_hex(4)}"
    player = Player(site.web).sign_up(name, email=f"{name}@example.com")
    player.id = player.get("/me")["id"]
    return player


def await_mail(site, player, count=1):
    def received():
        return [mail for mail in site.machine.mail() if mail["To"] == f"{player.name}@example.com"]

    wait_until(lambda: len(received()) >= count, "the mail", 30)
    assert len(received()) == count


def logged(worker):
    """Celery also prints a few plain lines, such as a warning to root."""
    return [json.loads(line) for line in worker.output.splitlines() if line.startswith("{")]


def now():
    return datetime.now(UTC).isoformat()


def assert_plays_and_sends_mail(site):
    moves = metric(site.web, "moves_total")
    al = newcomer(site)
    game = al.lead_a_game()
    al.move(game)
    al.await_version(game, 3)
    await_mail(site, al)
    wait_until(lambda: metric(site.web, "moves_total") >= moves + 3, "the worker's figures")
    await_readiness(site.web)


def assert_answers_inspection(site):
    if site.broker:
        assert "pong" in celery(site, "inspect", "ping", "--timeout", "3")
        registered = celery(site, "inspect", "registered", "--timeout", "3")
        assert "1 node online" in registered
        for name in ["games.tasks.advance_game", *(task.name for task in outbox.tasks().values())]:
            assert name in registered


def await_full_strength(site, worker, pid):
    def is_reported():
        with client(site) as (app, connection):
            app.send_task("tests.support.probe_tasks.report_strength", queue="moves", connection=connection)
        time.sleep(0.5)
        return any(line["message"] == "full strength" and line["pid"] == pid for line in logged(worker))

    wait_until(is_reported, "the searchers", seconds=600)


def test_a_bare_worker_does_everything_and_so_does_a_child_that_replaces_one(site):
    command = [*CELERY, "--quiet", "worker", "--concurrency", "1", "--include", "tests.support.probe_tasks"]
    with running(site, *command) as worker:
        [first] = worker.process.children()

        def successors():
            # A child that has only just been forked takes no notice of the signal.
            with suppress(psutil.NoSuchProcess):
                first.terminate()
            time.sleep(1)
            return [one for one in worker.process.children() if one != first]

        [child] = wait_until(successors, "a new child")
        await_full_strength(site, worker, child.pid)
        assert_plays_and_sends_mail(site)
        assert_answers_inspection(site)
        assert [metric(site.web, "processes", part=f"worker:{queue}") for queue in Queue] == [1] * len(Queue)
        assert any(f"pid:{first.pid} exited" in line["message"] for line in logged(worker))
        assert f"Taking tasks: {', '.join(Queue)}" in worker.output

        def connections():
            return {one.laddr for one in child.net_connections() if f":{one.raddr.port}/" in site.database}

        kept = connections()
        await_mail(site, newcomer(site))
        assert kept & connections()


def test_a_bare_worker_with_threads_takes_only_the_queues_named(site):
    with running(site, *CELERY, "--quiet", "worker", "--pool", "threads", "-Q", "mail") as worker:
        al = newcomer(site)
        game = al.lead_a_game()
        al.move(game)
        await_mail(site, al)
        celery(site, "call", "accounts.tasks.send_confirmation", "--args", json.dumps([al.id, now()]))
        await_mail(site, al, 2)
        assert al.game(game)["version"] == 1
        assert metric(site.web, "processes", part="worker:mail") == 1
        assert metric(site.web, "processes", part="worker:moves") == 0

        with client(site) as (app, connection):
            sent = app.send_task(
                "accounts.tasks.send_confirmation", ["hush"], queue="mail", connection=connection
            )
        worker.await_line("Task accounts.tasks.send_confirmation failed")
        assert sent.id in [line.get("request_id") for line in logged(worker)]
        assert "hush" not in worker.output


CALLS = """
from django.db import transaction
from django.utils import timezone
from accounts.tasks import send_confirmation
from games.tasks import advance_game

asked = lambda: timezone.now().isoformat()
send_confirmation.delay({0!r}, asked())
send_confirmation.apply_async([{1!r}], {{"asked": asked()}}, countdown=1)
with transaction.atomic():
    send_confirmation.delay_on_commit(account_id={2!r}, asked=asked())
    advance_game.delay_on_commit({3!r})
advance_game.apply_async([{4!r}], countdown=1)
"""


def test_cardpost_worker_takes_the_usual_calls_and_what_1_0_0_left(site):
    people = [newcomer(site) for _ in range(4)]
    games = [people[0].lead_a_game() for _ in range(3)]
    with running(site, *UNCOMPILED, "worker", "--queues", EVERY_QUEUE):
        assert_plays_and_sends_mail(site)
        assert_answers_inspection(site)

        # The AI takes the seat on turn behind the sweep's back, so only a message makes each game move.
        ids = [game["id"] for game in games]
        for game in games:
            sql(site, "UPDATE games_seat SET stand_in = true WHERE game_id = %s AND number = 0", game["id"])
        script = CALLS.format(*(person.id for person in people[:3]), *ids[:2])
        assert site.machine.run("shell", "--no-imports", "-c", script).stderr == ""

        job = "INSERT INTO accounts_job (id, kind, arguments, due_at, sweep_at, attempts, last_error) "
        job += "VALUES ('send-confirmation:old', 'send-confirmation', %s, now(), '2999-01-01', 0, '')"
        sql(site, job, json.dumps({"account_id": people[3].id, "asked": now()}))
        with client(site) as (_, connection):
            for task, argument, queue in [
                ("accounts.tasks.run_job", "send-confirmation:old", "mail"),
                ("games.tasks.advance_game", ids[2], "moves"),
            ]:
                headers = {"lang": "py", "task": task, "id": secrets.token_hex(8)}
                connection.Producer().publish([[argument], {}, {}], headers=headers, routing_key=queue)

        for person in people:
            await_mail(site, person, 2)
        for game in games:
            people[0].await_version(game, 1)
        sql(site, "UPDATE games_seat SET stand_in = false")
