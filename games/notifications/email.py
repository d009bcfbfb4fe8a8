"""The email channel. A task may run long after its cause, so each checks that its news is still true."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q

from accounts.emails import send_letter
from accounts.models import Account
from config.core import limits
from config.core.jobs import outbox
from config.core.jobs.outbox import Later
from games.db import queries, store
from games.models import Game, InvitationEmail, Kind, Seat, Status, deadlines
from games.notifications import letters
from games.notifications.notification import OF_A_TOURNAMENT, AnyNotification, ClubNotification, Topic

SITTING = timedelta(minutes=10)
"""Somebody who moved this recently is probably still at the table."""
SITTING_DELAY = timedelta(minutes=3)


def wants(notification: AnyNotification) -> bool:
    if isinstance(notification, ClubNotification):
        return notification.person.email_confirmed
    match notification.topic:
        case Topic.YOUR_TURN:
            return notification.seat.email_on_turn
        case Topic.INVITED:
            return notification.person.email_confirmed
        case Topic.ROUND_STARTED | Topic.TOURNAMENT_OVER:
            # A daily ends every day, which is worth a push but no email.
            return bool(notification.game.tournament and notification.game.tournament.club_id)
    return notification.topic in (Topic.TIME_RUNNING_OUT, Topic.REPLACED)


def send(notification: AnyNotification) -> None:
    if isinstance(notification, ClubNotification):
        outbox.enqueue(
            "games.tasks.send_club_email",
            now=notification.at,
            key=notification.key,
            topic=notification.topic.name,
            account_id=notification.person.id,
            club_id=notification.club_id,
            tournament_id=notification.tournament_id,
            when=notification.at.isoformat(),
        )
        return
    game, seat = notification.game, notification.seat
    arguments: dict[str, Any] = {"version": game.version}
    if notification.inviter:
        task, key = "games.tasks.send_invitation_email", f"{game.id}:{seat.account_id}"
        arguments = {"account_id": seat.account_id, "inviter_id": notification.inviter.id}
    elif notification.topic is Topic.YOUR_TURN:
        task, key = "games.tasks.send_turn_email", f"{game.id}:{seat.number}"
    elif notification.topic is Topic.REPLACED:
        task, key = "games.tasks.send_stand_in_email", f"{game.id}:{seat.number}"
        arguments["number"] = seat.number
    elif notification.topic in OF_A_TOURNAMENT:
        task, key = "games.tasks.send_tournament_email", f"{game.id}:{seat.number}:{notification.topic.name}"
        arguments = {"number": seat.number, "topic": notification.topic.name}
    else:
        task, key = "games.tasks.send_reminder_email", game.id
    outbox.enqueue(task, now=notification.at, key=key, game_id=game.id, **arguments)


def _still_waiting(game_id: str, version: int) -> tuple[Game, Seat] | None:
    game = store.read(game_id)
    seat = deadlines.person_on_turn(game) if game and game.version == version else None
    return (game, seat) if game and seat else None


def send_turn_if_due(*, game_id: str, version: int, now: datetime) -> None:
    if not (waiting := _still_waiting(game_id, version)):
        return
    game, seat = waiting
    account = Account.objects.get(id=seat.person.id)
    if not (seat.email_on_turn and account.email_confirmed) or seat.emailed_version == version:
        return
    last = queries.last_move_entry(game, seat)
    if last and seat.emailed_version is not None and now < game.waiting_since + SITTING_DELAY:
        moved_at = datetime.fromisoformat(last.seen_by(None)["at"])
        if game.waiting_since - moved_at < SITTING:
            raise Later(game.waiting_since + SITTING_DELAY)
    letters.send_turn(account, game, seat, after=last.seq if last else 0)
    Seat.objects.filter(id=seat.id).update(emailed_version=version)


def send_reminder_if_due(*, game_id: str, version: int) -> None:
    if waiting := _still_waiting(game_id, version):
        game, seat = waiting
        account = Account.objects.get(id=seat.person.id)
        if account.email_notices:
            letters.send_reminder(account, game)


def send_stand_in_if_due(*, game_id: str, number: int, version: int) -> None:
    replaced = Seat.objects.filter(game_id=game_id, number=number, stand_in=True, left=False)
    if seat := replaced.filter(account__email_notices=True).first():
        letters.send_stand_in(seat.person, seat.game, version)


def send_tournament_news_if_due(*, game_id: str, number: int, topic: Topic) -> None:
    if game := store.read(game_id):
        account = Account.objects.get(id=game.seats[number].person.id)
        if account.email_notices and (letter := letters.of_tournament(topic, account, game)):
            send_letter(account, letter, key=f"{topic.name}-{game.id}")


def send_club_news_if_due(
    *, topic: Topic, account_id: str, club_id: str, tournament_id: str | None, when: str
) -> None:
    account = Account.objects.get(id=account_id)
    if account.email_notices and (letter := letters.of_club(topic, account, club_id, tournament_id)):
        send_letter(account, letter, key=f"{topic.name}-{tournament_id or club_id}-{when}")


def send_invitation_if_due(*, game_id: str, account_id: str, inviter_id: str, now: datetime) -> None:
    kept = Seat.objects.filter(game_id=game_id, game__status=Status.WAITING, kind=Kind.INVITE)
    seat = kept.filter(account_id=account_id, account__email_notices=True).first()
    if seat and not _repeats_an_invitation(seat, inviter_id, now):
        letters.send_invitation(seat.person, seat.game, Account.objects.get(id=inviter_id))
        InvitationEmail.objects.create(
            invitee_id=account_id, inviter_id=inviter_id, game_id=game_id, sent_at=now
        )


def _repeats_an_invitation(seat: Seat, inviter_id: str, now: datetime) -> bool:
    """It is to the same table or rematch as an earlier one, or follows soon on one that came to nothing."""
    standing = Seat.objects.filter(account=seat.person).exclude(game__status=Status.CANCELLED)
    alike = Q(game=seat.game) | (
        Q(sent_at__gt=now - limits.QUIET_AFTER_AN_INVITATION) & ~Q(game__in=standing.values("game"))
    )
    if seat.game.rematch_of_id:
        alike |= Q(game__rematch_of=seat.game.rematch_of_id)
    return InvitationEmail.objects.filter(alike, invitee=seat.person, inviter=inviter_id).exists()
