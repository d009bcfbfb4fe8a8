"""Keeping somebody away."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Account
from config.core import limits
from config.core.http import problems
from games import refusals
from games.db import queries, store
from games.models import Block, Status
from games.services import admission, seats, talk
from games.services.changes import Change, revises


def block(*, account: Account, blocked: Account, now: datetime) -> None:
    if blocked.id == account.id:
        raise problems.invalid({"/username": _("You cannot block yourself.")})
    if Block.objects.filter(account=account).exclude(blocked=blocked).count() >= limits.BLOCKS:
        raise refusals.TOO_MANY_BLOCKS()
    Block.objects.bulk_create(
        [Block(account=account, blocked=blocked, created_at=now)], ignore_conflicts=True
    )
    talk.retract_updates(account=account)
    shared = queries.live_seats_of(account).filter(game__status=Status.WAITING, game__seat__account=blocked)
    for game_id in list(shared.values_list("game_id", flat=True)):
        if game := store.read(game_id):
            _end_invitation(game, now, blocker=account, blocked=blocked)


@revises
def _end_invitation(change: Change, *, blocker: Account, blocked: Account) -> None:
    seat = admission.invitation_ended_by_block(change.game, blocker, blocked)
    if seat and change.game.status == Status.WAITING:
        seats.vacate(change, seat, "declined" if seat.account_id == blocker.id else "removed")


def unblock(*, account: Account, blocked: Account) -> None:
    Block.objects.filter(account=account, blocked=blocked).delete()
