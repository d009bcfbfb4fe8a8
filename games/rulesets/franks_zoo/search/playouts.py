"""Playing a game to its end, with every seat in its own style."""

import numpy as np

from games.rulesets.franks_zoo.search.jit import Record, inner
from games.rulesets.franks_zoo.search.network import score_moves
from games.rulesets.franks_zoo.search.styles import EXPERT, move_in_style, situation_of
from games.rulesets.franks_zoo.search.table import list_moves, make, shortest_other_hand

UNDECIDED = np.int64(-1)
"""In place of a first move: that, too, is left to the seat's style."""


@inner
def next_move(table: Record, network: np.ndarray, styles: np.ndarray) -> int:
    count = list_moves(table, table.hands[table.turn], table.top)
    if count == 1:
        return table.moves[0]
    if table.styles[table.turn] == EXPERT:
        return table.moves[score_moves(table, network, count)]
    situation = situation_of(table.top, table.counts[table.turn], shortest_other_hand(table))
    return move_in_style(table, styles, situation, count)


@inner
def winner_after(table: Record, move: int, network: np.ndarray, styles: np.ndarray) -> int:
    while move == UNDECIDED or not make(table, move):
        move = next_move(table, network, styles)
    return table.turn
