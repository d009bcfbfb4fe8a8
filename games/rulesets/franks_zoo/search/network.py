"""The learned judgement of moves: a layer for the position, then a layer for each move in that position.

A difference of two scores is the log-odds that the first move wins the game, given that just one of them does.
All the weights are one matrix: the features' rows, then the rows that join the layers, then the output's.
"""

import numpy as np

from games.rulesets.franks_zoo.search import features
from games.rulesets.franks_zoo.search.bits import CARDS, LONE_JOKER
from games.rulesets.franks_zoo.search.features import describe_move, describe_position
from games.rulesets.franks_zoo.search.jit import Record, entry, inner
from games.rulesets.franks_zoo.search.lanes import WIDTH, Lanes, load, spread, store, total, where_positive

JOINING = features.ROWS
OUTPUT = JOINING + WIDTH
ROWS = OUTPUT + 1
CERTAIN = 1000.0
"""The score for going out. Being left with the joker, which can never win, gets as much below zero."""
_WORK = 16


@inner
def context_of(table: Record, network: np.ndarray, count: int) -> Lanes:
    """What the first `count` of `table.features` add to each move's layer."""
    hidden = even = odd = spread(0)
    for place in range(count):
        hidden = hidden + load(network, table.features[place])
    store(table.hidden, 0, where_positive(hidden, hidden))
    for unit in range(0, WIDTH, 2):  # Two sums, so that neither waits for the other.
        even = even + spread(table.hidden[0, unit]) * load(network, JOINING + unit)
        odd = odd + spread(table.hidden[0, unit + 1]) * load(network, JOINING + unit + 1)
    return even + odd


@entry
def score_moves(table: Record, network: np.ndarray, count: int) -> int:
    """Put a score for each of `table.moves` in `table.scores`, and return the place of the best."""
    found, weak = describe_position(table)
    context, best = context_of(table, network, found), 0
    table.work += _WORK + count
    for place in range(count):
        layer, rest = context, table.hands[table.turn] - (table.moves[place] & CARDS)
        for row in describe_move(table, table.moves[place], weak):
            layer = layer + load(network, row)
        score = total(where_positive(layer, layer) * load(network, OUTPUT))
        table.scores[place] = CERTAIN if rest == 0 else -CERTAIN if rest == LONE_JOKER else score
        if table.scores[place] > table.scores[best]:
            best = place
    return best
