"""Webhooks and their messages, as the schema describes them. `games.notifications.webhook` writes the messages."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec

from config.core.http.openapi import Shape, Time, about
from games import models
from games.api.game_shapes import Result
from games.notifications.stream import GameSummary
from games.services.webhook_deliveries import TEST

Topic = models.Webhook.Topic


class AccountNews(Shape):
    """Whom a message is for."""

    account_id: str


class GameNews(AccountNews):
    """Whom a message is for, and the game that it is about."""

    game: GameSummary


class InvitationNews(GameNews):
    """An invitation, and who made it."""

    inviter_id: str
    inviter_name: str
    inviter_bot: bool = False


class ResultNews(GameNews):
    """A finished game, and its result."""

    result: Result


class _Message(Shape, tag_field="type"):
    timestamp: Annotated[Time, about("When it happened.")]


class YourTurnMessage(_Message, tag=Topic.YOUR_TURN.value):
    """The player's turn has begun. It is not sent again once the turn is over."""

    data: GameNews


class InvitedMessage(_Message, tag=Topic.INVITED.value):
    """A seat is kept for the player."""

    data: InvitationNews


class FinishedMessage(_Message, tag=Topic.FINISHED.value):
    """One of the player's games is over."""

    data: ResultNews


class TestMessage(_Message, tag=TEST):
    """A test was asked for."""

    data: AccountNews


class AccountDeletedMessage(_Message, tag=models.Webhook.AppTopic.DELETED.value):
    """One of the app's players has deleted their account. Only an app's own webhook is sent this."""

    data: AccountNews


class RevokedMessage(_Message, tag=models.Webhook.AppTopic.REVOKED.value):
    """A player is no longer signed in to the app anywhere. Only an app's own webhook is sent this."""

    data: AccountNews


WebhookMessage: Any = YourTurnMessage | InvitedMessage | FinishedMessage | TestMessage
AppWebhookMessage: Any = WebhookMessage | AccountDeletedMessage | RevokedMessage


class Webhook(Shape):
    """A URL that is told of your turns, invitations and results."""

    id: str
    url: str
    events: list[str]
    secret: Annotated[str | None, about("Signs its messages. It is shown only when the webhook is made.")]
    enabled: bool
    disabled_reason: Annotated[
        str | None,
        about("`by-owner`, `by-operator`, `gone` after a 410, or `failing`. New values may appear."),
    ]
    client_id: Annotated[str | None, about("The app that made it.")]
    created_at: Time


class DeliveryAttempt(Shape):
    """One call of a webhook."""

    at: Time
    status: Annotated[int | None, about("The answer's HTTP status, if one came.")]
    error: Annotated[
        str | None,
        about(
            "Why none came: `forbidden-address`, `unknown-host`, `no-connection`, `bad-certificate`, "
            "`timeout` or `bad-answer`. New values may appear."
        ),
    ]


class Delivery(Shape):
    """One message, and what became of it."""

    id: Annotated[str, about("Its `webhook-id` header, the same in every attempt.")]
    message: WebhookMessage
    status: Annotated[
        Literal["pending", "delivered", "failed", "dropped"],
        about("`dropped`: its turn was over, its webhook was disabled, or too many were waiting."),
    ]
    attempts: list[DeliveryAttempt]
    next_attempt_at: Time | None
    created_at: Time


class AppDelivery(Delivery):
    """One message to an app's webhook, and what became of it."""

    message: AppWebhookMessage


def present_webhooks(found: Iterable[models.Webhook]) -> list[Webhook]:
    return [
        Webhook(
            id=webhook.id,
            url=webhook.url,
            events=webhook.events,
            secret=None,
            enabled=not webhook.disabled,
            disabled_reason=webhook.disabled or None,
            client_id=webhook.app.client_id if webhook.app else None,
            created_at=webhook.created_at,
        )
        for webhook in found
    ]


def present_deliveries(found: Iterable[models.Delivery]) -> list[dict[str, Any]]:
    return [
        {
            "id": delivery.message_id,
            "message": msgspec.Raw(delivery.payload_json),
            "status": delivery.status,
            "attempts": msgspec.convert(delivery.attempts, list[DeliveryAttempt]),
            "next_attempt_at": delivery.next_attempt_at,
            "created_at": delivery.created_at,
        }
        for delivery in found
    ]
