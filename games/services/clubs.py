"""Clubs and their members. Each change locks its club first, so two at once cannot leave it with no organiser."""

import contextlib
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Value
from django.db.models.functions import Concat, Left
from django.utils.crypto import constant_time_compare

from accounts.models import Account
from accounts.services import moderation
from config.core import limits
from config.core.http import problems
from config.core.models import new_id
from games import refusals
from games.db import clubs, store
from games.live import credentials
from games.models import Club, Game, Membership, Removal, Seat, Status, Visibility
from games.notifications.notification import Topic
from games.services import admission, club_news, seats
from games.services.changes import Change, revises
from games.services.play import game_end


@transaction.atomic
def create(*, account: Account, name: str, now: datetime) -> Club:
    moderation.require_voice(account)
    club = Club.objects.create(name=name, created_at=now)
    _admit(club, account, now, organiser=True)
    return club


def invited_to(*, account: Account | None, club_id: str, invite_code: str) -> Club:
    """A wrong code, and one that was in use when this person was removed, are the same as no club."""
    club = Club.objects.filter(id=club_id).exclude(removals__account=account.id if account else "").first()
    if club is None or not constant_time_compare(club.invite_code, invite_code):
        raise problems.NOT_FOUND()
    return club


@transaction.atomic
def join(*, account: Account, club_id: str, invite_code: str, now: datetime) -> None:
    clubs.lock(club_id)
    if clubs.is_member(account.id, club_id):
        return
    club = invited_to(account=account, club_id=club_id, invite_code=invite_code)
    if not _is_welcome(club, account):
        raise refusals.BLOCKED()
    if club.memberships.count() >= limits.CLUB_MEMBERS:
        raise refusals.CLUB_FULL()
    _admit(club, account, now)


def _is_welcome(club: Club, account: Account) -> bool:
    organisers = club.memberships.filter(organiser=True).values_list("account", flat=True)
    return admission.may_sit_with(account, organisers)


def _admit(club: Club, account: Account, now: datetime, *, organiser: bool = False) -> None:
    if clubs.clubs_of(account).count() >= limits.CLUBS:
        raise refusals.TOO_MANY_CLUBS()
    Membership.objects.create(club=club, account=account, organiser=organiser, joined_at=now)
    Seat.objects.filter(account=account, game__club=club).update(outsider=False)


@transaction.atomic
def rename(*, account: Account, club_id: str, name: str) -> None:
    _lock_as_organiser(account, club_id)
    moderation.require_voice(account)
    Club.objects.filter(id=club_id).update(name=name)


@transaction.atomic
def renew_invite_code(*, account: Account, club_id: str) -> None:
    _lock_as_organiser(account, club_id)
    Club.objects.filter(id=club_id).update(invite_code=new_id())
    Removal.objects.filter(club=club_id).delete()


@transaction.atomic
def set_organiser(
    *, account: Account, club_id: str, username: str, organiser: bool, now: datetime
) -> Membership:
    _lock_as_organiser(account, club_id)
    member = clubs.member_named(club_id, username)
    if organiser:
        _appoint(member, now)
    else:
        _require_another_organiser(member)
        member.organiser = False
        member.save(update_fields=["organiser"])
    return member


def _appoint(member: Membership, now: datetime) -> None:
    if not member.organiser:
        member.organiser = True
        member.save(update_fields=["organiser"])
        club_news.tell(Topic.MADE_ORGANISER, member, now)


@transaction.atomic
def remove_member(*, account: Account, club_id: str, username: str, now: datetime) -> None:
    _lock_as_organiser(account, club_id)
    member = clubs.member_named(club_id, username)
    _require_another_organiser(member)
    if member.account_id != account.id:
        Removal.objects.create(club_id=club_id, account=member.account)
        club_news.tell(Topic.REMOVED, member, now)
    _part(member, now, "removed")


@transaction.atomic
def leave(*, account: Account, club_id: str, now: datetime) -> None:
    clubs.lock(club_id)
    member = clubs.membership(account, club_id)
    _require_another_organiser(member)
    _part(member, now, "left")


def _require_another_organiser(member: Membership) -> None:
    others = Membership.objects.filter(club=member.club_id, organiser=True, account__is_active=True)
    if member.organiser and not others.exclude(id=member.id).exists():
        raise refusals.LAST_ORGANISER()


def _part(member: Membership, now: datetime, why: str) -> None:
    """Their games that have started go on."""
    own = Seat.objects.filter(account=member.account_id, game__club=member.club_id)
    for game in filter(None, map(store.read, own.filter(live=True).values_list("game_id", flat=True))):
        _give_up_seat(game, now, account_id=member.account_id, why=why)
    own.update(outsider=True)
    member.delete()


@revises
def _give_up_seat(change: Change, *, account_id: str, why: str) -> None:
    for seat in change.game.seats:
        if seat.account_id == account_id and change.game.status == Status.WAITING:
            seats.part_with(change, seat, why)


@transaction.atomic
def delete(*, account: Account, club_id: str, now: datetime) -> None:
    dissolve(club=_lock_as_organiser(account, club_id), now=now)


@transaction.atomic
def dissolve(*, club: Club, now: datetime) -> None:
    """Its waiting tables are cancelled. Its other games stay with their players."""
    waiting = Game.objects.filter(club=club, status=Status.WAITING).values_list("id", flat=True)
    for game in filter(None, map(store.read, waiting)):
        _cancel(game, now)
    # Outsiders were not shown the name of a public one, and would be once it has no club.
    Game.objects.filter(club=club, visibility=Visibility.PUBLIC).update(name="")
    club.delete()


@revises
def _cancel(change: Change) -> None:
    if change.game.status == Status.WAITING:
        game_end.cancel(change, "cancelled-by-host")


def leave_every_club(*, account: Account, now: datetime, **_: Any) -> None:
    """For a deleted account. Whoever has been there longest takes over, and a club of one is deleted."""
    Removal.objects.filter(account=account).delete()
    for club_id in list(clubs.clubs_of(account).values_list("id", flat=True)):
        with transaction.atomic(), contextlib.suppress(problems.Refusal):  # They were removed meanwhile.
            clubs.lock(club_id)
            member = clubs.membership(account, club_id)
            others = member.club.memberships.filter(account__deleted_at=None).exclude(id=member.id)
            best_first = ("-account__is_active", "-organiser", "account__bot", "account__guest", "id")
            if heir := others.order_by(*best_first).first():
                _appoint(heir, now)
                _part(member, now, "left")
            else:
                dissolve(club=member.club, now=now)


def bring_memberships(*, guest: Account, account: Account) -> None:
    """The account takes the guest's place in each club that it could have joined itself."""
    for club_id in list(
        clubs.clubs_of(guest).exclude(removals__account=account).values_list("id", flat=True)
    ):
        with transaction.atomic(), contextlib.suppress(problems.Refusal):
            clubs.lock(club_id)
            member = clubs.membership(guest, club_id)
            if not clubs.is_member(account.id, club_id):
                if not _is_welcome(member.club, account):
                    continue
                _admit(member.club, account, member.joined_at)
            if member.organiser:
                Membership.objects.filter(club=club_id, account=account).update(organiser=True)
            Seat.objects.filter(account=guest, game__club=club_id).update(outsider=True)
            member.delete()


def remove_names(*, selected: QuerySet[Club]) -> int:
    """For an operator. An organiser may choose another, unless they are muted."""
    return Club.objects.filter(id__in=selected.values("id")).update(name=Concat(Value("#"), Left("id", 6)))


@transaction.atomic
def appoint(*, selected: QuerySet[Membership], now: datetime) -> int:
    """For an operator, where the organisers are suspended or have lost their passwords."""
    for member in selected:
        _appoint(member, now)
    return len(selected)


def stop_watching(*, instance: Membership, **_: Any) -> None:
    credentials.end_streams(account=Account(id=instance.account_id))


def _lock_as_organiser(account: Account, club_id: str) -> Club:
    clubs.lock(club_id)
    return clubs.organiser(account, club_id).club
