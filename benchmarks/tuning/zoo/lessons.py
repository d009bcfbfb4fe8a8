"""Self-play. At each of its decisions the network tries a few moves on the same deal, to see which of them win."""

import numpy as np

from games.rulesets.franks_zoo.search.features import describe_move, describe_position
from games.rulesets.franks_zoo.search.jit import entry, inner
from games.rulesets.franks_zoo.search.luck import below, whim
from games.rulesets.franks_zoo.search.network import CERTAIN, score_moves
from games.rulesets.franks_zoo.search.playouts import UNDECIDED, next_move, winner_after
from games.rulesets.franks_zoo.search.table import MOST_FEATURES, copy, list_moves, make

TRIED = 4
CURIOSITY = 0.35
HOPELESS = 2.0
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
def gather(tables, spare, network, crowd, lessons):
    """Play the tables' games. Returns how many lessons they gave, and how many games seat 0 won."""
    kept = wins = 0
    for table in tables:
        copy(table, spare)
        won = winner_after(spare, UNDECIDED, network, crowd) == 0
        while True:
            if table.turn == 0 and kept < len(lessons):
                kept += _try_moves(table, spare, network, crowd, lessons[kept], won)
            if make(table, next_move(table, network, crowd)):
                break
        wins += won
    return kept, wins


@inner
def _try_moves(table, spare, network, crowd, lesson, won):
    """There is something to learn only if some moves win and some do not. `won` is how its own choice ends."""
    count = list_moves(table, table.hands[0], table.top)
    if count == 1:
        return False
    best = score_moves(table, network, count)
    if table.scores[best] == CERTAIN:
        return False
    own, hopeless = table.moves[best], table.scores[best] - HOPELESS
    lesson.found, weak = describe_position(table)
    for place in range(lesson.found):
        lesson.position[place] = table.features[place]
    for place in range(count):
        table.scores[place] += CURIOSITY * whim(below(table, 1 << 30))
    tried = wins = 0
    while tried < TRIED:
        move = _take_best(table, count, hopeless)
        if move < 0:
            break
        rows = describe_move(table, move, weak)
        for place in range(len(rows)):
            lesson.moves[tried, place] = rows[place]
        copy(table, spare)
        lesson.won[tried] = won if move == own else winner_after(spare, move, network, crowd) == 0
        wins += lesson.won[tried]
        tried += 1
    lesson.tried = tried
    return 0 < wins < tried


@inner
def _take_best(table, count, hopeless):
    best = 0
    for place in range(count):
        if table.scores[place] > table.scores[best]:
            best = place
    score, table.scores[best] = table.scores[best], -CERTAIN
    return table.moves[best] if score > hopeless else -1
