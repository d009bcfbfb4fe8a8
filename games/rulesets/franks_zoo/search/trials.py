"""Trying moves out on guessed deals."""

import numpy as np

from games.rulesets.franks_zoo.search.guessing import History, Weights, draw_styles, wander
from games.rulesets.franks_zoo.search.jit import Record, entry
from games.rulesets.franks_zoo.search.playouts import winner_after
from games.rulesets.franks_zoo.search.table import copy

_SWAPS_A_DEAL = np.int64(6)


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
    network, styles, factors = weights
    for deal in range(len(won)):
        wander(table, guess, history, weights, _SWAPS_A_DEAL)
        draw_styles(table, guess, factors)
        for place in range(len(moves)):
            copy(table, spare)
            won[deal, place] = winner_after(spare, moves[place], network, styles) == guess.viewer
