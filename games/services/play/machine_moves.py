"""The moves of AI players, stand-ins and clocks: choosing them on no database connection, and then making them."""

import base64
import hashlib
import random
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any

import msgspec
from cryptography.fernet import Fernet

from config.core import metrics
from config.core.db import sql
from games.ai import searchers
from games.catalog import CATALOG
from games.engine import characters, records
from games.engine.rules import View
from games.engine.values import Move
from games.models import Game, Kind, Seat, deadlines
from games.services.changes import Change, revises
from games.services.play import absence, turns

ATTEMPTS_TO_CHOOSE = 5
"""After these, the turn gets its first legal move."""
LONGEST_PRETENCE = 0.1
UNNOTICED = 0.002
"""Seconds that are lost among the other delays of a turn."""
LONG_THOUGHT = 0.01
"""Seconds for which it pays to give the database connection back."""

_recent: defaultdict[tuple[str, str], deque[float]] = defaultdict(lambda: deque(maxlen=8))
"""The seconds that each character lately took over a choice, in each game type."""


def choose(game: Game, *, for_seconds: float) -> list[Move]:
    """The move of the seat on turn, and those of the machines that follow it for as long as the time lasts.

    A forced move takes as long as one of its character's choices, or the wait would show that it had none.
    """
    assert game.turn is not None
    rules, state, seat = game.rules, game.state, game.seats[game.turn]
    view, moves = rules.observe(state, seat.number), list[Move]()
    until, pretence = time.monotonic() + for_seconds, 0.0
    while True:
        character = characters.BY_SLUG.get(seat.character, characters.STAND_IN)
        lately = _recent[game.type, character.slug]
        if not lately or max(lately.copy()) > LONG_THOUGHT:
            sql.release_connection()
        if rules.is_forced(view) or (game.failures > ATTEMPTS_TO_CHOOSE and not game.board):
            moves.append(rules.legal_moves(view)[0])
            pretence += random.choice(lately) if lately else 0
        else:
            began = time.monotonic()
            moves.append(_think(game, view, character, game.version + len(moves)))
            lately.append(min(time.monotonic() - began, LONGEST_PRETENCE))
        if time.monotonic() + pretence >= until:
            break
        state = rules.apply(state, moves[-1])
        if (turn := rules.turn(state)) is None:
            break
        seat, view = game.seats[turn], rules.observe(state, turn)
        if seat.is_person and not seat.stand_in and not (seat.auto_play_forced and rules.is_forced(view)):
            break
    if pretence > UNNOTICED:
        time.sleep(pretence)
    return moves


def _think(game: Game, view: View, character: characters.Character, version: int) -> Move:
    """The same position of a game always gets the same move, in whichever run or worker it comes up."""
    chance = random.Random(f"{game.secret} move {version}")
    if game.by_rule_of_thumb:
        return CATALOG[game.type].rule_of_thumb(view, character, chance)
    with metrics.AI_SECONDS.labels(game.type).time():
        return searchers.choose(CATALOG[game.type], view, character, chance)


@revises
def make(
    change: Change, *, version: int, moves: Sequence[Move], in_character: bool, wakes: bool = True
) -> None:
    """In one commit and at one time, so that the events do not show which of them took thought."""
    game = change.game
    if game.version != version:
        return
    game.failures, change.wakes = 0, wakes
    for move in moves:
        if game.turn is None:
            return
        seat = game.seats[game.turn]
        if deadlines.machine_is_to_move(game):
            for person in game.people if not in_character and is_rated_on(game, seat) else ():
                change.set_seat(person, rated=False)
            turns.play(change, move, stand_in=bool(seat.stand_in))
        elif (deadline := deadlines.deadline(game)) and deadline <= change.now:
            absence.time_out(change, seat, move)
        else:
            return


def is_rated_on(game: Game, seat: Seat) -> bool:
    """Whether somebody's rating counts on this seat being played at its character's strength."""
    return seat.kind == Kind.AI and any(other.rated for other in game.seats)


def seal(game: Game, move: Move) -> str:
    """For the broker, which is to hold no hidden card."""
    return _cipher(game).encrypt(msgspec.json.encode(move)).decode()


def unseal(game: Game, sealed: str) -> Move:
    fields: Any = msgspec.json.decode(_cipher(game).decrypt(sealed))
    return records.as_move(game.rules, fields)


def _cipher(game: Game) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(f"{game.secret} sealed move".encode()).digest()))
