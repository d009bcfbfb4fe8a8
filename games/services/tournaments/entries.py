"""What an entrant does: entering, playing and withdrawing."""

import contextlib
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Account
from config.core import limits
from config.core.http.problems import Refusal
from games import refusals, signals
from games.db import store, tournaments
from games.models import Entrant, Game, Membership, Status, Tournament
from games.services import seats
from games.services.lobby import seat_actions
from games.services.tournaments import progress, standings, tables


@transaction.atomic
def join(*, account: Account, tournament_id: str, now: datetime) -> Tournament:
    """Enter, or come back after withdrawing. Asking again changes nothing."""
    tournament = tournaments.lock(tournament_id)
    _require_eligible(tournament, account)
    _require_open(tournament, now)
    entrant = tournament.entrants.filter(account=account).first()
    if entrant and not entrant.withdrawn:
        return tournament
    if tournament.is_swiss and tournament.round == tournament.length:
        raise refusals.TOURNAMENT_CLOSED(_("The last round has already started."))
    if entrant:
        Entrant.objects.filter(id=entrant.id).update(withdrawn=False, missed_rounds=0)
    else:
        _enter(tournament, account, now)
    return tournament


def _require_eligible(tournament: Tournament, account: Account) -> None:
    if tournament.day:
        bot, confirmed = Account.objects.values_list("bot", "email_confirmed").get(id=account.id)
        if not confirmed:
            raise refusals.ADDRESS_NOT_CONFIRMED()
        if bot:
            raise refusals.PEOPLE_ONLY(_("The daily tournaments are for people."))
        signals.entering_daily.send(Tournament, account=account)


def _require_open(tournament: Tournament, now: datetime) -> None:
    if tournament.has_closed or (tournament.ends_at and now >= tournament.ends_at):
        raise refusals.TOURNAMENT_CLOSED()


def _enter(tournament: Tournament, account: Account, now: datetime) -> None:
    if tournament.is_swiss and tournament.entrant_count >= limits.SWISS_ENTRANTS:
        raise refusals.TOURNAMENT_FULL()
    was_live, last = standings.is_live(tournament), tournament.entrants.order_by("place", "id").last()
    _count(tournament, 1)
    place = last.place + 1 if last else 1
    rank = last.rank if last and not last.score else place
    tournament.entrants.create(account=account, joined_at=now, place=place, rank=rank)
    standings.score_if_live(tournament)
    # Its job starts the pacers for the first entrant, and does the scoring from when there are many.
    if not last or was_live != standings.is_live(tournament):
        progress.wake(tournament.id, now)


def _count(tournament: Tournament, more: int) -> None:
    tournament.entrant_count += more
    Tournament.objects.filter(id=tournament.id).update(entrant_count=F("entrant_count") + more)


@transaction.atomic
def play(*, account: Account, tournament_id: str, now: datetime) -> Game:
    """The game under way, or else the next board. The lock makes two requests at once get the same one."""
    tournament = tournaments.lock(tournament_id)
    _require_eligible(tournament, account)
    _require_open(tournament, now)
    entrant = tournament.entrants.filter(account=account, withdrawn=False).select_related("account").first()
    if entrant is None:
        raise refusals.NOT_ENTERED()
    if game := _under_way(entrant):
        return game
    if tournament.is_swiss:
        raise refusals.NOTHING_TO_PLAY(_("You have no table now. You are told when you get one."))
    if (started := entrant.appearances.count()) == tournament.length:
        raise refusals.NOTHING_TO_PLAY()
    seats.require_room_for_a_game(account)
    return tables.open_board(tournament, started + 1, entrant, now)


def _under_way(entrant: Entrant) -> Game | None:
    found = entrant.appearances.filter(game__status=Status.PLAYING).values_list("game", flat=True).first()
    return store.read(found) if found else None


@transaction.atomic
def withdraw(*, account: Account, tournament_id: str, now: datetime) -> Tournament:
    """They leave the game under way. Results stay, and somebody who never sat down leaves no trace."""
    tournament = tournaments.lock(tournament_id)
    _require_open(tournament, now)
    entrant = tournament.entrants.filter(account=account).first()
    if entrant is None:
        return tournament
    if game := _under_way(entrant):
        with contextlib.suppress(Refusal):  # It ended meanwhile.
            seat_actions.leave(game, now, account=account)
    standings.hold(tournament)
    if entrant.excluded or entrant.appearances.exists():
        Entrant.objects.filter(id=entrant.id).update(withdrawn=True)
    else:
        entrant.delete()
        _count(tournament, -1)
        standings.score_if_live(tournament)
    return tournament


def withdraw_from_all(*, account: Account, now: datetime, **_: Any) -> None:
    """For a deleted account. Its results stay, with no name, because the others' scores rest on them."""
    entered = Entrant.objects.filter(account=account, tournament__settled=False)
    for tournament_id in list(entered.values_list("tournament", flat=True)):
        with contextlib.suppress(Refusal):  # It has closed.
            withdraw(account=account, tournament_id=tournament_id, now=now)


def set_excluded(*, account_id: str, excluded: bool) -> None:
    """Take an account off every daily's standings, or put it back. Its results stay, for the others' scores."""
    stale = Entrant.objects.filter(account=account_id, tournament__club=None, excluded=not excluded)
    for tournament_id in list(stale.order_by("-id").values_list("tournament", flat=True)):
        with transaction.atomic():
            tournament = tournaments.lock(tournament_id)
            standings.hold(tournament)
            if stale.filter(tournament=tournament).update(excluded=excluded, rank=0, place=0):
                _count(tournament, -1 if excluded else 1)
                standings.score(tournament)


def withdraw_from_club(*, instance: Membership, **_: Any) -> None:
    """They are no longer a member."""
    entered = Entrant.objects.filter(account=instance.account_id, tournament__club=instance.club_id)
    entered.exclude(tournament__status=Tournament.Status.FINISHED).update(withdrawn=True)
