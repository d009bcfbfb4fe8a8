"""What happens in a tournament with nobody calling the API. Each has one job, which sleeps until it is needed."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from config.core import limits
from config.core.jobs import outbox
from games.db import clubs, store, tournaments
from games.models import Appearance, Entrant, Game, Outcome, Seat, Status, Tournament
from games.notifications.notification import Topic
from games.services.changes import Change, revises
from games.services.play import game_end
from games.services.tournaments import duplicate, standings, swiss, tables

TASK = "games.tasks.advance_tournament"
ENTRANTS_AT_A_TIME = 100
PAUSE = timedelta(seconds=1)
"""Between two batches, so that other chores get their turn."""


def wake(tournament_id: str, now: datetime) -> None:
    """Last in its transaction, because it locks the job's row."""
    outbox.enqueue(TASK, now=now, key=tournament_id, tournament_id=tournament_id)


def revive(*, now: datetime) -> None:
    """A job is given up after many failures, and a tournament must not stop with it."""
    for tournament_id in Tournament.objects.filter(settled=False).values_list("id", flat=True):
        if not outbox.is_alive(TASK, tournament_id):
            wake(tournament_id, now)


def advance(*, tournament_id: str, now: datetime) -> datetime | None:
    """Do whatever is due, and say when to look again. It is safe to call at any time, and twice at once."""
    with transaction.atomic():
        if not Tournament.objects.filter(id=tournament_id, settled=False).exists():
            return None
        tournament = tournaments.lock(tournament_id)
        due = go_on(tournament, now)
    if due is None:
        return None if settle(tournament, now) else now + PAUSE
    if standings.is_live(tournament):
        return due
    # With the tournament unlocked, so that nobody waits to enter or to play.
    standings.score(tournament)
    return min(due, now + limits.STANDINGS_DELAY)


def go_on(tournament: Tournament, now: datetime) -> datetime | None:
    """The caller has locked it."""
    if tournament.has_finished:
        return None
    due = (swiss if tournament.is_swiss else duplicate).go_on(tournament, now)
    if due is None:
        tournament.status, tournament.round_ends_at = Tournament.Status.FINISHED, None
        tournament.ends_at = tournament.ends_at or now
        standings.score(tournament)
    tournament.save()
    return due


def settle(tournament: Tournament, now: datetime) -> bool:
    """Tell some entrants of the close, and unseal their boards. True once all are done."""
    batch = list(tournament.entrants.filter(told=False).order_by("place", "id")[:ENTRANTS_AT_A_TIME])
    for entrant in batch:
        _tell(entrant, now)
    if len(batch) == ENTRANTS_AT_A_TIME:
        return False
    # A last move that was made in time may have been committed after the close.
    standings.score(tournament)
    Tournament.objects.filter(id=tournament.id).update(settled=True)
    return True


@transaction.atomic
def _tell(entrant: Entrant, now: datetime) -> None:
    if not Entrant.objects.filter(id=entrant.id, told=False).update(told=True):
        return
    newest_first = list(entrant.appearances.order_by("-number").values_list("game", "seat"))
    for place, (game_id, seat) in enumerate(newest_first):
        if (game := store.read(game_id)) and (game.sealed or not place):
            _release(game, now, tell=None if place or entrant.excluded else seat)


@revises
def _release(change: Change, *, tell: int | None) -> None:
    """A notification is about a seat, so the one of the close goes with the entrant's last game."""
    change.set(sealed=False)
    change.tell_changed()
    tables.stop(change, tables.CLOSED)
    if tell is not None and _may_hear(change.game, change.game.seats[tell]):
        change.notify(Topic.TOURNAMENT_OVER, change.game.seats[tell])


def _may_hear(game: Game, seat: Seat) -> bool:
    club_id = game.tournament.club_id if game.tournament else None
    return club_id is None or clubs.is_member(seat.person.id, club_id)


def record_result(*, game: Game, now: datetime, **_: Any) -> None:
    """In the transaction that ends the game, so whoever sees it finished finds it counted."""
    tournament = game.tournament if game.tournament_id else None
    if tournament is None or tournament.has_finished:
        return
    _store_results(tournament, game)
    standings.score_if_live(tournament)
    if tournament.is_swiss or not game.people:
        wake(tournament.id, now)


def count_again(*, game_id: str) -> None:
    """An operator has voided the game, or taken that back."""
    game = Game.objects.filter(id=game_id, status=Status.FINISHED).first()
    if game and game.tournament:
        _store_results(game.tournament, game)
        standings.score(game.tournament)


def _store_results(tournament: Tournament, game: Game) -> None:
    appearances = list(game.appearances.all())
    for appearance in appearances:
        appearance.result = _result(tournament, game, game.seats[appearance.seat])
    Appearance.objects.bulk_update(appearances, ["result"])


def _result(tournament: Tournament, game: Game, seat: Seat) -> int | None:
    ending = msgspec.json.decode(game.result_json)
    if game.voided or ending["reason"] == tables.CLOSED:
        return None
    if ending["reason"] == tables.OUT_OF_TIME:
        return int(seat.number in ending["winners"] and not game_end.was_played_by_stand_in(game, seat))
    if tournament.is_swiss:
        return int(seat.outcome == Outcome.WON)
    is_late = seat.is_person and tournament.ends_at and game.ended_at and game.ended_at > tournament.ends_at
    return None if is_late or game.forfeited else game.rules.margin(game.state, seat.number)


def abandon(*, instance: Tournament, **_: Any) -> None:
    """Its club is being deleted. Its games stay with their players, with nothing left to hide."""
    tournament = tournaments.lock(instance.id)
    tables.hold(tournament)
    if tournament.format == Tournament.Format.DUPLICATE:
        tables.stop_all(tournaments.live_games(tournament), timezone.now(), tables.CLOSED)
    Game.objects.filter(tournament=tournament).update(sealed=False, revision=F("revision") + 1)
