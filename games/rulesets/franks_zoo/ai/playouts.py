"""Playing a game to its end, with every seat in its own style."""

import numpy as np

from games.engine.search.jit import Record, entry, inner
from games.rulesets.franks_zoo.ai.network import score_moves
from games.rulesets.franks_zoo.ai.sampler import History, Weights, draw_styles, wander
from games.rulesets.franks_zoo.ai.strong_players import move_if_strong
from games.rulesets.franks_zoo.ai.styles import EXPERT, OWN, move_in_style, situation_of
from games.rulesets.franks_zoo.ai.table import copy, list_moves, make, shortest_other_hand

_STEPS_A_DEAL = 8
UNDECIDED = -1
"""In place of a first move: that, too, is left to the seat's style."""


@inner
def next_move(table: Record, weights: Weights) -> int:
    own, first, styles, _ = weights
    count = list_moves(table, table.hands[table.turn], table.top)
    if count == 1:
        return table.moves[0]
    if table.styles[table.turn] == OWN:
        return table.moves[score_moves(table, own, count)]
    if table.styles[table.turn] == EXPERT:
        return move_if_strong(table, own, first, count)
    situation = situation_of(table.top, table.counts[table.turn], shortest_other_hand(table))
    return move_in_style(table, styles, situation, count)


@inner
def winner_after(table: Record, move: int, weights: Weights) -> int:
    while move == UNDECIDED or not make(table, move):
        move = next_move(table, weights)
    return table.turn


@entry
def try_moves(
    table: Record,
    spare: Record,
    guess: Record,
    history: History,
    weights: Weights,
    moves: np.ndarray,
    won: np.ndarray,
) -> None:
    """Fill `won`, which has a row for each deal and a column for each move. All moves meet the same luck."""
    for deal in range(len(won)):
        wander(table, guess, history, weights, _STEPS_A_DEAL)
        draw_styles(table, guess, weights[3])
        for place in range(len(moves)):
            copy(table, spare)
            won[deal, place] = winner_after(spare, moves[place], weights) == guess.viewer
