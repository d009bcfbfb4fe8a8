"""The webhook channel. A message is stored with its cause, and `games.services.webhook_deliveries` sends it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import msgspec

from config.core import limits
from config.core.jobs import outbox
from games.models import Delivery, Webhook
from games.notifications import stream
from games.notifications.notification import AnyNotification, Notification, Topic

TYPES = {
    Topic.YOUR_TURN: Webhook.Topic.YOUR_TURN,
    Topic.INVITED: Webhook.Topic.INVITED,
    Topic.FINISHED: Webhook.Topic.FINISHED,
}


def wants(notification: AnyNotification) -> bool:
    return notification.person.has_webhooks and notification.topic in TYPES


def send(notification: AnyNotification) -> None:
    assert isinstance(notification, Notification)
    game, seat, inviter = notification.game, notification.seat, notification.inviter
    data: dict[str, Any] = {"account_id": seat.account_id, "game": stream.summary(game, seat)}
    if inviter:
        data |= {"inviter_id": inviter.id, "inviter_name": inviter.username, "inviter_bot": bool(inviter.bot)}
    if notification.topic is Topic.FINISHED:
        data["result"] = msgspec.Raw(game.result_json)
    for webhook in Webhook.objects.told_about(seat.person.id):
        if (topic := TYPES[notification.topic]) in webhook.events:
            store_message(webhook, topic, data, notification.at, inviter.id if inviter else "")


def store_message(
    webhook: Webhook, topic: str, data: Mapping[str, Any], now: datetime, named: str = ""
) -> Delivery:
    most = limits.WEBHOOK_BACKLOG if webhook.account_id else limits.APP_WEBHOOK_BACKLOG
    pending = webhook.delivery_set.filter(status=Delivery.Status.PENDING)
    # An app can look a game up, but has no other way to learn that it must forget a player.
    has_room = topic in Webhook.AppTopic.values or pending.count() < most
    delivery = webhook.delivery_set.create(
        payload_json=msgspec.json.encode({"type": topic, "timestamp": now, "data": data}).decode(),
        named=named,
        status=Delivery.Status.PENDING if has_room else Delivery.Status.DROPPED,
        next_attempt_at=now if has_room else None,
        created_at=now,
    )
    if has_room:
        outbox.enqueue(
            "games.tasks.deliver_webhook", now=now, key=delivery.message_id, delivery_id=delivery.id
        )
    return delivery
