"""A webhook's messages: stored with their cause, sent by a worker, and sent again until they arrive."""

import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import receiver

from accounts import limits, signals, sql
from accounts.jobs import Later, job
from accounts.models import Account
from accounts.queue import Lane
from games import refusals, updates
from games.models import Delivery, Game, Seat, Webhook
from games.services import webhooks
from games.services.changes import Change
from games.webhooks import sending
from games.webhooks.sending import Reply

TEST = "webhook.test"
PAUSES = [timedelta(minutes=minutes) for minutes in (1 / 12, 1, 5, 30, 120, 300, 600)]
"""After each failed attempt but the last."""
WAIT_FOR_A_THREAD = timedelta(seconds=2)

_calls: Counter[str] = Counter()
_counting = threading.Lock()


def announce(change: Change, seat: Seat, topic: str, *, named: str = "", **more: Any) -> None:
    if not seat.person.has_webhooks:
        return
    account_id = seat.person.id

    def store_messages() -> None:
        data = {"account_id": account_id, "game": updates.summary(change.game, seat), **more}
        for webhook in Webhook.objects.filter(account_id=account_id, disabled=""):
            if topic in webhook.events:
                _owe(webhook, topic, data, change.now, named)

    change.owe(store_messages)


@transaction.atomic
def send_test(*, webhook: Webhook, now: datetime) -> Delivery:
    if webhook.disabled:
        raise refusals.WEBHOOK_DISABLED()
    return _owe(webhook, TEST, {"account_id": webhook.account_id}, now)


def _owe(webhook: Webhook, topic: str, data: Mapping[str, Any], now: datetime, named: str = "") -> Delivery:
    has_room = webhook.delivery_set.filter(status=Delivery.Status.PENDING).count() < limits.WEBHOOK_BACKLOG
    delivery = webhook.delivery_set.create(
        payload_json=msgspec.json.encode({"type": topic, "timestamp": now, "data": data}).decode(),
        named=named,
        status=Delivery.Status.PENDING if has_room else Delivery.Status.DROPPED,
        next_attempt_at=now if has_room else None,
        created_at=now,
    )
    if has_room:
        deliver.owe(now=now, key=delivery.message_id, delivery_id=delivery.id)
    return delivery


@job("webhook", Lane.WEBHOOKS)
def deliver(*, now: datetime, delivery_id: int) -> None:
    pending = Delivery.objects.filter(id=delivery_id, status=Delivery.Status.PENDING)
    delivery = pending.select_related("webhook__account", "webhook__app").first()
    if delivery is None:
        return
    if not _is_wanted(delivery):
        pending.update(status=Delivery.Status.DROPPED, next_attempt_at=None)
        return
    reply = _call(delivery, now)
    _note_health(delivery.webhook, reply, now)
    attempts = [*delivery.attempts, {"at": now.isoformat(), "status": reply.status, "error": reply.error}]
    if reply.is_success or delivery.webhook.disabled or len(attempts) > len(PAUSES):
        status = Delivery.Status.DELIVERED if reply.is_success else Delivery.Status.FAILED
        pending.update(attempts=attempts, status=status, next_attempt_at=None)
        return
    again = now + max(PAUSES[len(attempts) - 1], min(timedelta(seconds=reply.retry_after), PAUSES[-1]))
    pending.update(attempts=attempts, next_attempt_at=again)
    raise Later(again)


def _is_wanted(delivery: Delivery) -> bool:
    webhook = delivery.webhook
    if webhook.disabled or not webhook.account.is_active or not webhooks.is_permitted(webhook):
        return False
    payload = msgspec.json.decode(delivery.payload_json)
    if not delivery.attempts or payload["type"] != Webhook.Topic.YOUR_TURN:
        return True
    # A retry may come hours late, and must not call a player to a turn that is over.
    game = payload["data"]["game"]
    return Game.objects.filter(id=game["id"], version=game["version"], turn=game["seat"]).exists()


def _call(delivery: Delivery, now: datetime) -> Reply:
    webhook = delivery.webhook
    with _one_of_its_calls(webhook.account_id, now):
        sql.release_connection()
        return sending.send(
            url=webhook.url,
            secret=sending.secret_of(webhook.id),
            message_id=delivery.message_id,
            body=delivery.payload_json,
            now=now,
        )


@contextmanager
def _one_of_its_calls(account_id: str, now: datetime) -> Iterator[None]:
    with _counting:
        if _calls[account_id] >= limits.WEBHOOK_CALLS_AT_ONCE:
            raise Later(now + WAIT_FOR_A_THREAD)
        _calls[account_id] += 1
    try:
        yield
    finally:
        with _counting:
            _calls[account_id] -= 1
            if not _calls[account_id]:
                del _calls[account_id]


def _note_health(webhook: Webhook, reply: Reply, now: datetime) -> None:
    if reply.status == 410:
        webhooks.store(webhook, disabled=Webhook.Disabled.GONE)
    elif reply.is_success:
        if webhook.failing_since:
            webhooks.store(webhook, failing_since=None)
    elif webhook.failing_since is None:
        webhooks.store(webhook, failing_since=now)
    elif now - webhook.failing_since >= limits.WEBHOOK_FAILING_TIME:
        webhooks.store(webhook, disabled=Webhook.Disabled.FAILING)


@job("forget-deliveries", Lane.CHORES, every=timedelta(minutes=10))
def forget_deliveries(*, now: datetime) -> None:
    Delivery.objects.filter(created_at__lt=now - limits.WEBHOOK_LOG_LIFETIME).delete()


@receiver(signals.renamed)
def show_new_name(*, account: Account, **_: Any) -> None:
    """A deleted account is renamed too, and its name must not stay in other people's logs."""
    for delivery in Delivery.objects.filter(named=account.id).exclude(named=""):
        payload = msgspec.json.decode(delivery.payload_json)
        payload["data"]["inviter_name"] = account.username
        Delivery.objects.filter(id=delivery.id).update(payload_json=msgspec.json.encode(payload).decode())
