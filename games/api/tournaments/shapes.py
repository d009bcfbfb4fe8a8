"""Tournaments, as the API shows them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec

from accounts.models import Account
from config.core.http.openapi import Shape, Time, about
from games import models
from games.api import game_shapes, unions
from games.engine import shuffle
from games.models.club import roles_of
from games.services.tournaments import swiss

Rank = Annotated[int, about("From 1. Entrants who are level share a rank: 1, 1, 3.")]
Score = Annotated[float, about("Duplicate: the share of the most possible, from 0 to 100. Swiss: wins.")]
Played = Annotated[int, about("The boards or rounds that have a result.")]


class TournamentEntry(Shape):
    """Your own part in a tournament."""

    rank: Rank
    score: Score
    played: Played
    withdrawn: bool
    game_id: Annotated[str | None, about("Your game under way.")]
    boards_left: Annotated[int | None, about("Duplicate: those that you have not begun.")]


class Tournament(Shape):
    """A club's tournament, or one of the site's dailies."""

    id: str
    name: Annotated[str, about("A daily's is in your language.")]
    club: Annotated[str | None, about("The club's id. Null for a daily.")]
    daily: bool
    type: game_shapes.GameTypeName
    format: Literal["duplicate", "swiss"]
    status: Annotated[
        Literal["waiting", "playing", "closing", "finished"],
        about("`waiting` for the first round. While it is `closing`, only the pacers still play."),
    ]
    options: unions.HouseRules
    boards: int | None
    rounds: int | None
    round: Annotated[int | None, about("Swiss: the last that started, or 0.")]
    clock: game_shapes.Clock | None
    seconds_per_round: int | None
    days_between_rounds: int | None
    round_ends_at: Annotated[Time | None, about("When the games of the round being played are stopped.")]
    next_round_at: Annotated[Time | None, about("Null while a round is being played, and after the last.")]
    entrants: int
    commitment: Annotated[str, about("The SHA-256 of the secret behind all its deals, in lower-case hex.")]
    secret: Annotated[str | None, about("Null until it has finished.")]
    you: Annotated[TournamentEntry | None, about("Null unless you have entered.")]
    may_close: Annotated[bool, about("You organise its club, and it is still open.")]
    created_at: Time
    starts_at: Time
    ends_at: Annotated[Time | None, about("When play stops, or stopped. Null for a Swiss that is not over.")]


class TournamentStanding(Shape, gc=False):
    """One entrant in the standings."""

    rank: Rank
    player_id: str
    username: str
    score: Score
    played: Played
    withdrawn: bool
    bot: bool
    deleted: Annotated[bool, about("The account was deleted. Show words of your own in place of the name.")]


class TournamentStandings(Shape):
    """One page of the standings, best first."""

    results: list[TournamentStanding]
    next: Annotated[str | None, about("The URL of the page below.")]
    previous: Annotated[str | None, about("The URL of the page above.")]


class TournamentBoard(Shape):
    """One board, and how you did on it."""

    number: int
    game_id: Annotated[str | None, about("Yours, once you have begun it.")]
    result: Annotated[int | None, about("Yours. Null unless you played it to its end in time.")]
    points: Annotated[float | None, about("Yours. Null until the close, as are the fields below.")]
    most_points: Annotated[int | None, about("The number of results other than yours.")]
    best: int | None
    average: float | None


class BoardResult(Shape):
    """How an entrant or a pacer did on a board."""

    player_id: Annotated[str | None, about("Null for a pacer.")]
    username: Annotated[str, about("Or the pacer's name.")]
    character: Annotated[str | None, about("A pacer's slug.")]
    bot: bool
    deleted: bool
    result: Annotated[int, about("The team's score less the other's, or minus the cards left.")]
    points: Annotated[float, about("1 for every other result that it beats, and a half for a tie.")]
    game_id: Annotated[str, about("For its record and replay.")]


class RoundTable(Shape):
    """A table in a Swiss round."""

    table: int
    game: game_shapes.Game


def present(found: Sequence[models.Tournament], viewer: Account | None) -> list[Tournament]:
    entries = _entries(found, viewer) if viewer else {}
    return [_tournament(one, entries.get(one.id), viewer) for one in found]


def _entries(found: Sequence[models.Tournament], viewer: Account) -> dict[str, TournamentEntry]:
    entrants = list(models.Entrant.objects.filter(account=viewer, tournament__in=found, excluded=False))
    games: defaultdict[int, dict[str, str]] = defaultdict(dict)
    appearances = models.Appearance.objects.filter(entrant__in=entrants)
    for entrant_id, game_id, status in appearances.values_list("entrant", "game", "game__status"):
        games[entrant_id][game_id] = status
    boards = {one.id: one.length for one in found if not one.is_swiss}
    return {
        one.tournament_id: TournamentEntry(
            rank=one.rank,
            score=one.score,
            played=one.played,
            withdrawn=one.withdrawn,
            game_id=next((id for id, status in games[one.id].items() if status == "playing"), None),
            boards_left=boards[one.tournament_id] - len(games[one.id])
            if one.tournament_id in boards
            else None,
        )
        for one in entrants
    }


def _tournament(one: models.Tournament, you: TournamentEntry | None, viewer: Account | None) -> Tournament:
    is_open = one.status in (one.Status.WAITING, one.Status.PLAYING)
    is_between_rounds = one.is_swiss and is_open and not one.round_ends_at
    return Tournament(
        id=one.id,
        name=one.title,
        club=one.club_id,
        daily=one.day is not None,
        type=one.type,
        format=one.format,  # type: ignore[arg-type]
        status=one.status,  # type: ignore[arg-type]
        options=msgspec.Raw(one.options_json),
        boards=None if one.is_swiss else one.length,
        rounds=one.length if one.is_swiss else None,
        round=one.round if one.is_swiss else None,
        clock=game_shapes.Clock(one.seconds_per_turn) if one.seconds_per_turn else None,
        seconds_per_round=one.seconds_per_round,
        days_between_rounds=one.days_between_rounds,
        round_ends_at=one.round_ends_at,
        next_round_at=swiss.next_round_at(one) if is_between_rounds else None,
        entrants=one.entrant_count,
        commitment=shuffle.commitment(one.secret),
        secret=one.secret if one.has_closed else None,
        you=you,
        may_close=bool(is_open and viewer and one.club_id and roles_of(viewer).get(one.club_id)),
        created_at=one.created_at,
        starts_at=one.starts_at,
        ends_at=one.ends_at,
    )


def export_tournaments(*, account: Account, **_: Any) -> dict[str, Any]:
    """Their games are among the account's others, where each names its tournament."""
    entrants = models.Entrant.objects.filter(account=account).select_related("tournament").order_by("id")
    return {
        "tournaments": [
            {"id": one.tournament_id, "name": one.tournament.title}
            | {name: getattr(one, name) for name in ("joined_at", "withdrawn", "rank", "score", "played")}
            for one in entrants
        ]
    }
