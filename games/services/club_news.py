"""Telling a club's members of what is not a game."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import transaction

from config.core import limits
from config.core.jobs import outbox
from config.core.rates import quotas
from games.models import Membership
from games.notifications import dispatch
from games.notifications.notification import ClubNotification, Topic

MEMBERS_AT_A_TIME = 100


def tell(topic: Topic, member: Membership, now: datetime, tournament_id: str | None = None) -> None:
    notification = ClubNotification(topic, member.account, member.club_id, now, tournament_id)
    if dispatch.is_wanted(notification) and _has_room(member, now):
        dispatch.send(notification)


def _has_room(member: Membership, now: datetime) -> bool:
    """An organiser could otherwise fill a mailbox. Their own request is not refused for it."""
    rate, key, moment = limits.CLUB_NOTICES, f"{member.club_id}:{member.account_id}", now.timestamp()
    return not settings.RATE_LIMITS or quotas.add(rate, key, 1, moment, moment + rate.seconds).left >= 0


def enqueue_announcement(*, tournament_id: str, maker_id: str, after: int = 0, now: datetime) -> None:
    arguments: dict[str, Any] = {"tournament_id": tournament_id, "maker_id": maker_id, "after": after}
    outbox.enqueue("games.tasks.announce_tournament", now=now, key=tournament_id, **arguments)


@transaction.atomic
def announce(*, tournament_id: str, maker_id: str, after: int, now: datetime) -> None:
    """To some members. The job for the rest replaces this one in the same commit, so nobody is told twice."""
    members = Membership.objects.filter(club__tournaments=tournament_id, id__gt=after)
    others = members.exclude(account=maker_id).select_related("account").order_by("id")
    if batch := list(others[:MEMBERS_AT_A_TIME]):
        for member in batch:
            tell(Topic.NEW_TOURNAMENT, member, now, tournament_id)
        enqueue_announcement(tournament_id=tournament_id, maker_id=maker_id, after=batch[-1].id, now=now)
