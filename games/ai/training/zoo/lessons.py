"""Self-play. At each of its decisions the network tries a few moves on the same deal, to see which of them win."""

import numpy as np

from games.engine.search.jit import Array, Record, entry, inner
from games.rulesets.franks_zoo.ai.dice import whim
from games.rulesets.franks_zoo.ai.features import describe_move, describe_position
from games.rulesets.franks_zoo.ai.network import CERTAIN, score_moves
from games.rulesets.franks_zoo.ai.playouts import UNDECIDED, next_move, winner_after
from games.rulesets.franks_zoo.ai.sampler import Weights
from games.rulesets.franks_zoo.ai.styles import company_of
from games.rulesets.franks_zoo.ai.table import MOST_FEATURES, copy, list_moves, make

TRIED = 4
CURIOSITY = 0.3
HOPELESS = 1.2
LESSON = np.dtype(
    [
        ("found", "i2"),
        ("position", "i2", MOST_FEATURES),
        ("tried", "i2"),
        ("moves", "i2", (TRIED, 8)),
        ("won", "i2", TRIED),
    ]
)


@entry
def gather(tables: Array, spare: Record, weights: Weights, lessons: Array) -> int:
    """Play the tables' games, and return how many lessons they gave. Only a `company` of 1 is filled in."""
    kept = 0
    for table in tables:
        table.company *= company_of(table)
        copy(table, spare)
        won = winner_after(spare, UNDECIDED, weights) == 0
        while True:
            if table.turn == 0 and kept < len(lessons):
                kept += _try_moves(table, spare, weights, lessons[kept], won)
            if make(table, next_move(table, weights)):
                break
    return kept


@entry
def note_choice(table: Record, lesson: Record, moves: Array) -> None:
    """Make a lesson in which the first of the moves, the search's choice, counts as the one that won."""
    weak = _note_position(table, lesson)
    for place in range(len(moves)):
        _note_move(table, lesson, place, moves[place], weak)
    lesson.tried, lesson.won[0] = len(moves), 1


@inner
def _note_position(table: Record, lesson: Record) -> int:
    lesson.found, weak = describe_position(table)
    for place in range(lesson.found):
        lesson.position[place] = table.features[place]
    return weak


@inner
def _note_move(table: Record, lesson: Record, number: int, move: int, weak: int) -> None:
    rows = describe_move(table, move, weak)
    for place in range(len(rows)):
        lesson.moves[number, place] = rows[place]


@inner
def _try_moves(table: Record, spare: Record, weights: Weights, lesson: Record, won: bool) -> bool:
    """There is something to learn only if some moves win and some do not. `won` is how its own choice ends."""
    count = list_moves(table, table.hands[0], table.top)
    if count == 1:
        return False
    best = score_moves(table, weights[0], count)
    if table.scores[best] == CERTAIN:
        return False
    own, hopeless = table.moves[best], table.scores[best] - HOPELESS
    weak = _note_position(table, lesson)
    for place in range(count):  # The table's luck stays as it is, or `won` would be of another game.
        table.scores[place] += CURIOSITY * whim(table.luck + table.played + place)
    tried = wins = 0
    while tried < TRIED:
        move = _take_best(table, count, hopeless)
        if move < 0:
            break
        _note_move(table, lesson, tried, move, weak)
        copy(table, spare)
        lesson.won[tried] = won if move == own else winner_after(spare, move, weights) == 0
        wins += lesson.won[tried]
        tried += 1
    lesson.tried = tried
    return 0 < wins < tried


@inner
def _take_best(table: Record, count: int, hopeless: float) -> int:
    best = 0
    for place in range(count):
        if table.scores[place] > table.scores[best]:
            best = place
    score, table.scores[best] = table.scores[best], -CERTAIN
    return table.moves[best] if score > hopeless else -1
