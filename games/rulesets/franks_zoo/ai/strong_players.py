"""Knowing a strong player by their moves, which no simple style predicts well, but the network does."""

import math

import numpy as np

from games.engine.search.jit import Record, inner
from games.rulesets.franks_zoo.ai.bits import CARDS, size_of_bunch
from games.rulesets.franks_zoo.ai.dice import luck_of_turn, scramble, whim
from games.rulesets.franks_zoo.ai.network import score_moves
from games.rulesets.franks_zoo.ai.table import list_moves

_SPREAD, _SPREAD_A_CARD = 0.085, 0.004
"""How far below the best score a strong player's moves tend to fall. It grows as there are more cards to count."""
_WHIMS = 0.15
"""The same in a playout."""
_SLIPS = 0.04


@inner
def likelihood_if_strong(
    table: Record, evidence: Record, past: np.ndarray, network: np.ndarray, seat: int, negligible: float
) -> float:
    """The chance that a strong player with the seat's hand did all that it did. `past` has each turn's table."""
    hand, turn, chance = table.hands[seat], evidence.turns[seat], 1.0
    for step in range(len(past) - 1, -1, -1):
        then = past[step]
        if then.turn != seat:
            continue
        turn -= 1
        move = evidence.moves[seat, turn]
        hand += move & CARDS
        then.hands[seat], then.work = hand, 0
        count = list_moves(then, hand, then.top)
        if count > 1:
            best = then.scores[score_moves(then, network, count)]
            chance *= _chance_of(then, move, count, best)
        table.work += then.work
        if chance < negligible:
            return 0.0
    return chance


@inner
def move_if_strong(table: Record, own: np.ndarray, first: np.ndarray, count: int) -> int:
    """Draw one of `table.moves`, by either network. Against one alone, a search would play on its quirks."""
    luck, best = luck_of_turn(table), 0
    score_moves(table, own if scramble(luck - 1) & 1 else first, count)
    for place in range(count):
        table.scores[place] += _WHIMS * whim(luck + table.moves[place])
        if table.scores[place] > table.scores[best]:
            best = place
    return table.moves[best]


@inner
def _chance_of(table: Record, move: int, count: int, best: float) -> float:
    chosen = whole = 0.0
    spread = _SPREAD + _SPREAD_A_CARD * size_of_bunch(table.played)
    for place in range(count):
        gap = (table.scores[place] - best) / spread
        odds = math.exp(gap) if gap > -8 else 0.0
        whole += odds
        chosen += odds * (table.moves[place] == move)
    return (1 - _SLIPS) * chosen / whole + _SLIPS / count
