"""The record of a finished game."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

import msgspec
from rest_framework.response import Response

from config.core.http.openapi import Shape, about, operation
from config.core.http.views import ApiRequest
from games.api import game_shapes, unions
from games.api.base import FINISHED, GAME_ID, FinishedGameView
from games.db import queries
from games.db.events import Entry
from games.engine import records, shuffle, tournament_secrets
from games.engine.values import Deal
from games.models import Game

record_operation = partial(operation, tag="records", parameters=GAME_ID)


class Chosen(Shape):
    """What a practice game did not leave to the shuffle."""

    dealer: bool
    deals: Annotated[int, about("How many of the deals, from the first.")]


class TournamentProof(Shape):
    """How a game's secret follows from its tournament's."""

    commitment: str
    secret: str
    label: Annotated[str, about("Such as `board-3`, or `round-2-table-1`.")]


class Record(Shape):
    """All of a finished game. `cardpost verify` checks it, and its parts can start a practice game."""

    format: Annotated[int, about("The version of this layout. Old ones keep opening.")]
    id: str
    type: game_shapes.GameTypeName
    options: unions.HouseRules
    players: Annotated[list[str], about("The name in each seat.")]
    bots: Annotated[list[int], about("The seats of bot accounts.")]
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
    result: game_shapes.Result
    checksum: Annotated[str, about("The SHA-256 of the game's facts, which shows an accidental change.")]
    tournament: Annotated[TournamentProof | None, about("Null unless its tournament has finished.")] = None


def _proof(game: Game) -> TournamentProof | None:
    if not (game.tournament and game.tournament.has_closed):
        return None
    secret, one = game.tournament.secret, game.appearances.all()[0]
    return TournamentProof(
        shuffle.commitment(secret), secret, tournament_secrets.label(one.number, one.table)
    )


def record_of(game: Game, made: Sequence[Entry]) -> dict[str, Any]:
    rules, setup = game.rules, queries.setup_of(game)
    deals = rules.deals_used(game.state)
    no_scores = [0] * len(rules.teams(setup.seats)) if rules.keeps_score else None
    record = {
        "format": records.FORMAT,
        "id": game.id,
        "type": game.type,
        # As stored: an option that a later release added would change the checksum.
        "options": msgspec.json.decode(game.options_json),
        "players": [seat.name for seat in game.seats],
        "bots": [seat.number for seat in game.seats if seat.is_bot],
        "commitment": shuffle.commitment(game.secret),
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
    return record | {"checksum": records.checksum(record), "tournament": _proof(game)}


class GameRecord(FinishedGameView):
    @record_operation("get_record", "Get a game's record", answers={200: Record}, refuses=FINISHED)
    def get(self, request: ApiRequest, id: str) -> Response:
        """Every deal and move, with the secret that proves the deals fair."""
        game = self.finished_game(id)
        return Response(record_of(game, queries.move_entries(game)))
