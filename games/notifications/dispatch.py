"""Hand a notification to its channels. A new channel is a module with `wants` and `send`, listed here.

The account's stream is the one channel that is not: `Change` stores its updates in the move's own statement.
"""

from datetime import datetime
from typing import Any, Protocol

from games.models import Game
from games.notifications import email, push, webhook
from games.notifications.notification import AnyNotification, Notification, Topic


class Channel(Protocol):
    def wants(self, notification: AnyNotification) -> bool:
        """Every move asks, so this runs no query. A move that no channel wants needs no transaction."""

    def send(self, notification: AnyNotification) -> None:
        """Enqueue a task, inside the transaction that stores the change."""


CHANNELS: tuple[Channel, ...] = (webhook, email, push)


def is_wanted(notification: AnyNotification) -> bool:
    return any(channel.wants(notification) for channel in CHANNELS)


def send(notification: AnyNotification) -> None:
    for channel in CHANNELS:
        if channel.wants(notification):
            channel.send(notification)


def announce_result(*, game: Game, now: datetime, **_: Any) -> None:
    for seat in game.people:
        send(Notification(Topic.FINISHED, game, seat, now))
