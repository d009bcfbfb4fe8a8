"""A finished game: its record, its replay, and practice from any point in it."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts import limits
from accounts import refusals as general
from accounts.api.answers import answer
from accounts.api.describing import Shape, about, operation
from accounts.api.idempotency import idempotent
from games import queries, records, refusals
from games.api import inputs, shapes, unions
from games.api.base import GAME_ID, GamesView
from games.engine import shuffling
from games.engine.values import Cards, Deal
from games.events import Entry
from games.models import Game
from games.services import creating, joining

FINISHED = (general.NOT_FOUND, refusals.GAME_NOT_FINISHED)


class Chosen(Shape):
    """What a practice game did not leave to the shuffle."""

    dealer: bool
    deals: Annotated[int, about("How many of the deals, from the first.")]


class Record(Shape):
    """All of a finished game. `cardpost verify` checks it, and its parts can start a practice game."""

    format: Annotated[int, about("The version of this layout. Old ones keep opening.")]
    id: str
    type: shapes.GameTypeName
    options: unions.HouseRules
    players: Annotated[list[str], about("The name in each seat.")]
    commitment: str
    secret: str
    cuts: Annotated[list[str | None], about("One for each seat.")]
    chosen: Annotated[Chosen | None, about("Null unless it was a practice game.")]
    dealer: Annotated[int, about("The first dealer.")]
    deals: list[Deal]
    scores: Annotated[list[int] | None, about("Each team's starting total; null where there are no totals.")]
    moves: list[unions.AnyMove]
    stand_in_moves: Annotated[list[int], about("The places in `moves` of those that a stand-in made.")]
    forfeited: Annotated[list[int], about("The seats whose absence stopped the game early.")]
    result: shapes.Result
    checksum: Annotated[str, about("The SHA-256 of the game's facts, which shows an accidental change.")]


class Replay(Shape):
    """A finished game as it stood after some move."""

    version: int
    last_version: int
    turn: int | None
    move: Annotated[unions.SeenMove | None, about("The move that led here.")]
    mover: int | None
    seat: Annotated[int | None, about("Whose view this is; null with all cards up.")]
    hand: Cards | None
    hands: Annotated[list[Cards] | None, about("Every seat's hand, with all cards up.")]
    deal: Annotated[Deal | None, about("The present deal as it was dealt, with all cards up.")]
    counts: list[int]
    table: unions.AnyTable


def record_of(game: Game, made: Sequence[Entry]) -> dict[str, Any]:
    rules, setup = game.rules, queries.setup_of(game)
    deals = rules.deals_used(game.state)
    no_scores = [0] * len(rules.teams(setup.seats)) if rules.keeps_score else None
    record = {
        "format": records.FORMAT,
        "id": game.id,
        "type": game.type,
        "options": game.options,
        "players": [seat.name for seat in game.seats],
        "commitment": shuffling.commitment(game.secret),
        "secret": game.secret,
        "cuts": [seat.cut or None for seat in game.seats],
        "chosen": Chosen(game.script.dealer is not None, min(len(setup.deals), len(deals)))
        if game.practice
        else None,
        "dealer": setup.dealer,
        "deals": deals,
        "scores": setup.scores or no_scores,
        "moves": [queries.move_in(game, entry) for entry in made],
        "stand_in_moves": [place for place, entry in enumerate(made) if entry.seen_by(None)["stand_in"]],
        "forfeited": game.forfeited,
        "result": msgspec.json.decode(game.result_json),
    }
    return record | {"checksum": records.checksum(record)}


class FinishedGameView(GamesView):
    open_methods = ("GET",)

    def finished_game(self, game_id: str) -> Game:
        game = self.game(game_id)
        queries.require_finished(game)
        return game


class GameRecord(FinishedGameView):
    @operation(
        "get_record",
        "Get a game's record",
        tag="records",
        parameters=GAME_ID,
        answers={200: Record},
        refuses=FINISHED,
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """Every deal and move, with the secret that proves the deals fair."""
        game = self.finished_game(id)
        return answer(record_of(game, queries.move_entries(game)))


class GameReplay(FinishedGameView):
    @operation(
        "get_replay",
        "Replay a game",
        tag="records",
        parameters=GAME_ID,
        query=inputs.ReplayQuery,
        answers={200: Replay},
        refuses=FINISHED,
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """The position after any move, from any seat or with all cards up."""
        game, query = self.finished_game(id), inputs.ReplayQuery.from_query(request)
        version = _version_in(game, query.get("version", game.version))
        seat = joining.numbered_seat(game, query["seat"]).number if "seat" in query else None
        return answer(_replay(game, version, seat))


def _version_in(game: Game, version: int) -> int:
    if version > game.version:
        why = _("This must be from %(low)s to %(high)s.") % {"low": 0, "high": game.version}
        raise general.invalid({"/version": why})
    return version


def _replay(game: Game, version: int, seat: int | None) -> Replay:
    rules = game.rules
    made, states = queries.history(game, until=version)
    state, last = states[-1], made[-1] if made else None
    view, all_up = rules.observe(state, seat), seat is None
    return Replay(
        version=version,
        last_version=game.version,
        turn=view.turn,
        move=last and last.seen_by(last.mover if all_up else seat)["move"],
        mover=last.mover if last else None,
        seat=seat,
        hand=None if all_up else view.hand,
        hands=[rules.observe(state, other.number).hand for other in game.seats] if all_up else None,
        deal=rules.deals_used(state)[-1] if all_up else None,
        counts=list(view.counts),
        table=rules.table(view),
    )


class PracticeFrom(FinishedGameView):
    rate = limits.NEW_GAMES

    @operation(
        "practise_from",
        "Practise from a point in a game",
        tag="records",
        parameters=GAME_ID,
        body=inputs.PracticeFromInput,
        answers={201: shapes.Game},
        refuses=[*FINISHED, refusals.TOO_MANY_GAMES],
    )
    @idempotent
    def post(self, request: Request, id: str) -> HttpResponse:
        """A new practice game with the same deals, against the AI, that starts after `version` moves."""
        game, body = self.finished_game(id), inputs.PracticeFromInput.from_body(request)
        seat = joining.numbered_seat(game, body["seat"]) if "seat" in body else game.seat_of(self.account)
        plan = creating.practice_from(game, _version_in(game, body["version"]), seat or game.seats[0])
        return self.show(creating.create_game(account=self.account, plan=plan, now=self.now), 201)
