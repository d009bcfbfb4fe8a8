"""The push channel. `games.services.push_deliveries` sends, with this package's module for each service."""

from typing import Any

from config.core.jobs import outbox
from games.models import Device
from games.notifications.notification import AnyNotification, ClubNotification, Notification
from games.notifications.push.keys import web_push_key
from games.notifications.push.message import TYPES

__all__ = ["send", "wants", "web_push_key"]


def wants(notification: AnyNotification) -> bool:
    person, said = notification.person, isinstance(notification, Notification) and notification.message
    return person.has_devices and notification.topic in TYPES and not (said and said.author_id == person.id)


def send(notification: AnyNotification) -> None:
    """A device has one job for each game or club, so newer news replaces what has not gone out yet."""
    account_id, (key, about) = notification.person.id, _subject(notification)
    news = {"type": TYPES[notification.topic], "account_id": account_id, "at": notification.at.isoformat()}
    for device_id in Device.objects.filter(account_id=account_id).values_list("id", flat=True):
        outbox.enqueue(
            "games.tasks.deliver_push",
            now=notification.at,
            key=f"{device_id}:{key}",
            device_id=device_id,
            news=news | about,
        )


def _subject(notification: AnyNotification) -> tuple[str, dict[str, Any]]:
    if isinstance(notification, ClubNotification):
        return notification.key, {
            "club_id": notification.club_id,
            "tournament_id": notification.tournament_id,
        }
    game, inviter = notification.game, notification.inviter
    about = {"game_id": game.id, "version": game.version, "inviter_id": inviter and inviter.id}
    return game.id + (":talk" if notification.message else ""), about
