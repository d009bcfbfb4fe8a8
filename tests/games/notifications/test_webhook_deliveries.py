import threading
from datetime import datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Account
from config.core import limits
from config.core.jobs import outbox
from config.core.models import Job
from games.db import store
from games.models import Delivery
from games.notifications import call_slots, webhook_client
from games.services import webhook_deliveries
from games.services.play import moves
from tests.support.client import ok, refused
from tests.support.database import at_once
from tests.support.receiver import head
from tests.support.tables import DISCARD, ME, OPEN, ZOO, Table, create, do, fixed, invite
from tests.support.work import die

pytestmark = pytest.mark.usefixtures("clock")


def path(webhook, rest=""):
    return f"/me/webhooks/{webhook['id']}{rest}"


def log(client, webhook):
    return ok(client.get(path(webhook, "/deliveries")))["results"]


def ping(client, webhook):
    return ok(client.post(path(webhook, "/test")), 202)


def outcomes(delivery):
    return delivery["status"], [attempt["status"] or attempt["error"] for attempt in delivery["attempts"]]


def test_an_invitation_a_turn_and_a_result_arrive_signed_and_are_logged(al, bo, cy, hook, receiver, work):
    webhook = hook(bo)
    game = create(al, DISCARD, seats=[ME, invite("bo"), OPEN, {"kind": "ai"}], practice=fixed(DISCARD))
    for client in (bo, cy):
        ok(do(client, game, "join"))
    ok(do(al, game, "moves", version=0, move={"action": "pass"}))
    for client in (al, bo, cy):
        ended = ok(do(client, game, "leave"))
    work.drain()

    invited, turn, finished = messages = [call.verified(webhook["secret"]) for call in receiver.calls]
    assert receiver.types == ["game.invited", "game.your_turn", "game.finished"]
    assert {(m["data"]["account_id"], m["data"]["game"]["id"]) for m in messages} == {
        (bo.account.id, game["id"])
    }
    assert (invited["data"]["inviter_name"], invited["data"]["game"]["seat"]) == ("al", 1)
    assert invited["data"]["inviter_bot"] is False
    assert (turn["data"]["game"]["version"], turn["data"]["game"]["your_turn"]) == (1, True)
    assert (finished["data"]["result"], finished["data"]["game"]["outcome"]) == (ended["result"], "lost")
    assert [(sent["id"], sent["message"], outcomes(sent)) for sent in reversed(log(bo, webhook))] == [
        (call.headers["webhook-id"], call.message, ("delivered", [204])) for call in receiver.calls
    ]
    sent = b"".join(call.body for call in receiver.calls).decode()
    secrets = [ended["secret"], *(card for hand in fixed(DISCARD)["deals"][0]["hands"] for card in hand)]
    assert [secret for secret in secrets if secret in sent] == []


def test_a_webhook_gets_only_the_events_that_it_asked_for(al, hook, receiver, work):
    hook(al, events=["game.finished"])
    ok(do(al, create(al, practice=fixed(ZOO)), "leave"))
    work.drain()
    assert receiver.types == ["game.finished"]


def test_a_move_that_is_rolled_back_sends_nothing(al, bo, cy, hook, receiver, work):
    hook(bo)
    game = store.read(Table([al, bo, cy], practice={"dealer": 2}).id)
    move = game.rules.legal_moves(game.rules.observe(game.state, 0))[0]
    with transaction.atomic():
        moves.make_move(game, timezone.now(), account=al.account, version=0, move=move)
        assert Delivery.objects.count() == 1
        transaction.set_rollback(True)
    work.drain()
    assert (receiver.calls, Delivery.objects.count()) == ([], 0)


def test_a_failure_is_retried_with_growing_pauses_and_then_given_up(al, hook, receiver, work, clock):
    webhook, pauses = hook(al), []
    receiver.answers += [500] * 20
    ping(al, webhook)
    work.drain()
    while again := log(al, webhook)[0]["next_attempt_at"]:
        pauses.append((datetime.fromisoformat(again) - timezone.now()).total_seconds())
        clock.shift(pauses[-1] - 1)
        work.drain()
        assert len(receiver.calls) == len(pauses)
        clock.shift(1)
        work.drain()
        assert receiver.calls[-1].verified(webhook["secret"]) == receiver.calls[0].message
    longest = [5, 60, 300, 1800, *(3600 * hours for hours in (2, 5, 10, 14, 20, 24))]
    shares = [pause / most for pause, most in zip(pauses, longest, strict=True)]
    assert 0.8 <= min(shares) < max(shares) <= 1
    assert outcomes(log(al, webhook)[0]) == ("failed", [500] * 11)
    assert (len({call.headers["webhook-id"] for call in receiver.calls}), Job.objects.count()) == (1, 0)


def test_retry_after_is_obeyed(al, hook, receiver, work, clock):
    webhook = hook(al)
    receiver.answers.append(lambda out: out.write(head(429, "Retry-After: 90")))
    ping(al, webhook)
    for seconds, expected in [
        (0, ("pending", [429])),
        (89, ("pending", [429])),
        (1, ("delivered", [429, 204])),
    ]:
        clock.shift(seconds)
        work.drain()
        assert outcomes(log(al, webhook)[0]) == expected


def test_a_turn_that_is_over_is_not_retried(al, bo, cy, hook, receiver, work, clock):
    webhook = hook(al)
    receiver.answers += [503, 503]
    played, _waiting = (Table([al, bo, cy], practice={"dealer": 2}) for _ in range(2))
    work.drain()
    played.move()
    clock.shift(5)
    work.drain()
    assert list(map(outcomes, log(al, webhook))) == [("delivered", [503, 204]), ("dropped", [503])]


def test_a_410_disables_it_until_its_owner_enables_it(al, hook, receiver, work):
    webhook = hook(al)
    receiver.answers.append(410)
    ping(al, webhook), ping(al, webhook)
    work.drain()
    create(al, practice=fixed(ZOO))
    assert list(map(outcomes, log(al, webhook))) == [("dropped", []), ("failed", [410])]
    assert ok(al.get(path(webhook)))["disabled_reason"] == "gone"
    assert refused(al.post(path(webhook, "/test"))) == (409, "webhook-disabled")
    assert not Account.objects.get(id=al.account.id).has_webhooks

    assert ok(al.patch(path(webhook), json={"enabled": True}))["enabled"]
    create(al, practice=fixed(ZOO))
    work.drain()
    assert receiver.types == ["webhook.test", "game.your_turn"]


@pytest.mark.parametrize(("between", "reason"), [(500, "failing"), (204, None)])
def test_days_of_nothing_but_failures_disable_it(al, hook, receiver, work, clock, between, reason):
    webhook = hook(al)
    for answer in (500, between, 500):
        receiver.answers += [answer]
        Job.objects.all().delete()
        ping(al, webhook)
        work.drain()
        clock.shift(limits.WEBHOOK_FAILING_TIME / 2)
    assert ok(al.get(path(webhook)))["disabled_reason"] == reason


@pytest.mark.parametrize(("answer", "words"), [(410, "410 Gone"), (500, "failed for days")])
def test_its_owner_gets_one_email_when_it_is_disabled(
    al, hook, receiver, work, clock, mailoutbox, answer, words
):
    webhook = hook(al)
    receiver.answers += [answer] * 9
    for _ in range(2):
        al.post(path(webhook, "/test")), al.post(path(webhook, "/test"))
        work.drain()
        clock.shift(limits.WEBHOOK_FAILING_TIME)
    [mail] = mailoutbox
    assert mail.to == ["al@example.com"]
    assert [text in mail.body for text in (words, webhook["id"], "/hook")] == [True, True, False]


def test_its_owner_is_told_of_a_suspension_but_not_of_their_own_choice(al, hook, work, client, mailoutbox):
    own, suspended = hook(al), hook(al)
    ok(al.patch(path(own), json={"enabled": False}))
    client.force_login(Account.objects.create_superuser("operator"))
    client.post("/admin/games/webhook/", {"action": "suspend", "_selected_action": suspended["id"]})
    work.drain()
    assert ["operator" in mail.body for mail in mailoutbox] == [True]


def test_a_message_whose_task_keeps_dying_ends_as_failed(al, hook, work, clock, monkeypatch):
    monkeypatch.setattr(webhook_client, "send", die)
    ping(al, webhook := hook(al))
    for _ in range(2 * outbox.DurableTask.attempts):
        work.drain()
        clock.shift(timedelta(hours=1))
    assert outcomes(log(al, webhook)[0]) == ("failed", [])


def test_the_target_is_checked_again_at_delivery(al, hook, receiver, work, names, settings):
    by_address, by_name = hook(al), hook(al, url=f"http://later.test:{receiver.server_port}/")
    names["later.test"], settings.WEBHOOK_ALLOWED_NETWORKS = ["127.0.0.1"], []
    for webhook in (by_address, by_name):
        ping(al, webhook)
        work.drain()
        assert outcomes(log(al, webhook)[0]) == ("pending", ["forbidden-address"])
    assert receiver.calls == []


def test_nothing_is_sent_for_a_deleted_webhook_or_a_suspended_account(al, bo, hook, receiver, work):
    deleted = hook(al)
    ping(al, deleted), ping(bo, hook(bo))
    ok(al.delete(path(deleted)), 204)
    Account.objects.filter(id=bo.account.id).update(is_active=False)
    work.drain()
    assert (receiver.calls, Job.objects.count()) == ([], 0)


def test_the_backlog_and_the_log_are_bounded(al, hook, clock, monkeypatch):
    monkeypatch.setattr(limits, "WEBHOOK_BACKLOG", 2)
    webhook = hook(al)
    assert [ping(al, webhook)["status"] for _ in range(3)] == ["pending", "pending", "dropped"]
    for shift, left in [(limits.WEBHOOK_LOG_LIFETIME, 3), (timedelta(seconds=1), 0)]:
        clock.shift(shift)
        webhook_deliveries.forget_deliveries(now=timezone.now())
        assert len(log(al, webhook)) == left


@pytest.mark.django_db(transaction=True)
def test_a_task_delivered_three_times_at_once_makes_one_call(al, hook, receiver):
    ping(al, hook(al))
    job_id = Job.objects.get().id
    at_once(3, lambda _: outbox.run(job_id=job_id, now=timezone.now()))
    assert len(receiver.calls) == 1


@pytest.mark.django_db(transaction=True)
def test_a_slow_server_holds_only_some_of_the_threads(al, bo, hook, receiver, work, clock, monkeypatch):
    monkeypatch.setattr(limits, "WEBHOOK_CALLS_AT_ONCE", 1)
    slow, entered, may_answer = hook(al), threading.Event(), threading.Event()
    receiver.answers.append(lambda out: (entered.set(), may_answer.wait(60), out.write(head(204))))
    ping(al, slow), ping(al, slow), ping(bo, hook(bo))

    def meanwhile():
        entered.wait(60)
        work.drain()
        may_answer.set()

    at_once(2, lambda role: [work.step, meanwhile][role]())
    assert [call.message["data"]["account_id"] for call in receiver.calls] == [al.account.id, bo.account.id]
    clock.shift(call_slots.WAIT_FOR_A_THREAD)
    work.drain()
    assert list(map(outcomes, log(al, slow))) == [("delivered", [204])] * 2
