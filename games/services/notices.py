"""What a change owes to people who are not looking. Each job checks that its news is still true."""

from datetime import datetime, timedelta
from typing import Any

import msgspec

from accounts.jobs import Later, job
from accounts.models import Account
from accounts.queue import Lane
from games import emails, queries, store, timing
from games.models import Game, Kind, Seat, Status, Webhook
from games.services import deliveries
from games.services.changes import Change
from games.updates import News

SITTING = timedelta(minutes=10)
"""Somebody who moved this recently is probably still at the table."""
SITTING_DELAY = timedelta(minutes=3)


def announce_turn(change: Change, seat: Seat) -> None:
    game = change.game
    if timing.machine_is_to_move(game):
        return
    change.news[seat.person.id] = News.YOUR_TURN
    deliveries.announce(change, seat, Webhook.Topic.YOUR_TURN)
    if seat.email_on_turn:
        key = f"{game.id}:{seat.number}"
        change.owe(
            lambda: send_turn_email.owe(now=change.now, key=key, game_id=game.id, version=game.version)
        )


def announce_invitation(change: Change, seat: Seat, inviter: Account) -> None:
    change.news[seat.person.id] = News.INVITED
    by = {"inviter_id": inviter.id, "inviter_name": inviter.username}
    deliveries.announce(change, seat, Webhook.Topic.INVITED, named=inviter.id, **by)
    arguments: dict[str, Any] = {
        "game_id": change.game.id,
        "account_id": seat.account_id,
        "inviter_id": inviter.id,
    }
    if seat.person.email_confirmed:
        key = f"{change.game.id}:{seat.account_id}"
        change.owe(lambda: send_invitation.owe(now=change.now, key=key, **arguments))


def announce_result(change: Change) -> None:
    for seat in change.game.people:
        deliveries.announce(change, seat, Webhook.Topic.FINISHED, result=msgspec.Raw(change.game.result_json))


def remind(change: Change) -> None:
    game = change.game
    change.owe(lambda: send_reminder.owe(now=change.now, key=game.id, game_id=game.id, version=game.version))


def _still_waiting(game_id: str, version: int) -> tuple[Game, Seat] | None:
    game = store.read(game_id)
    seat = timing.person_on_turn(game) if game and game.version == version else None
    return (game, seat) if game and seat else None


@job("turn-email", Lane.MAIL)
def send_turn_email(*, now: datetime, game_id: str, version: int) -> None:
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
    emails.send_turn(account, game, seat, after=last.seq if last else 0)
    Seat.objects.filter(id=seat.id).update(emailed_version=version)


@job("reminder-email", Lane.MAIL)
def send_reminder(*, now: datetime, game_id: str, version: int) -> None:
    if waiting := _still_waiting(game_id, version):
        game, seat = waiting
        account = Account.objects.get(id=seat.person.id)
        if account.email_notices:
            emails.send_reminder(account, game)


@job("invitation-email", Lane.MAIL)
def send_invitation(*, now: datetime, game_id: str, account_id: str, inviter_id: str) -> None:
    kept = Seat.objects.filter(game_id=game_id, game__status=Status.WAITING, kind=Kind.INVITE)
    if seat := kept.filter(account_id=account_id, account__email_notices=True).first():
        emails.send_invitation(seat.person, seat.game, Account.objects.get(id=inviter_id))
