"""Drawing the unseen hands, and playing the deal out to its score."""

import numpy as np

from games.engine.search.dice import below, fraction, roll
from games.engine.search.jit import Record, entry, inner
from games.rulesets.franks_zoo.ai.bits import held
from games.rulesets.franks_zoo_match.ai.deal import make, points
from games.rulesets.franks_zoo_match.ai.policy import next_move

UNDECIDED = 1 << 62
"""In place of a first move: that, too, is left to the policy."""
_SWAPS_A_LAYOUT = 100


@inner
def _wander(deal: Record, loose: np.ndarray, odds: np.ndarray) -> None:
    """Two hands swap a card, and the swap stands or not by Metropolis's rule."""
    for _ in range(_SWAPS_A_LAYOUT if len(loose) else 0):
        deal.luck = roll(deal.luck)
        one, other = below(len(loose), deal.luck), below(len(loose), deal.luck >> 24)
        a, b, of_a, of_b = loose[one, 0], loose[other, 0], loose[one, 1], loose[other, 1]
        if a == b or of_a == of_b:
            continue
        gain = 1.0
        for seat, kind, change in ((a, of_a, -1), (a, of_b, 1), (b, of_b, -1), (b, of_a, 1)):
            count = held(deal.hands[seat], kind)
            gain *= odds[seat, kind, count + change] / odds[seat, kind, count]
        deal.luck = roll(deal.luck)
        if fraction(deal.luck) < gain:
            difference = (1 << 4 * of_b) - (1 << 4 * of_a)
            deal.hands[a] += difference
            deal.hands[b] -= difference
            loose[one, 1], loose[other, 1] = of_b, of_a


@entry
def try_moves(
    deals: np.ndarray,
    table: Record,
    network: np.ndarray,
    loose: np.ndarray,
    odds: np.ndarray,
    moves: np.ndarray,
    scored: np.ndarray,
) -> None:
    """Fill `scored`, by layout, move and seat. All moves meet the same luck.

    `deals` has the position and room for a copy. `loose` has the holder and the kind of each card that is a guess.
    """
    deal = deals[1]
    for layout in range(len(scored)):
        deals[0].luck = roll(deals[0].luck)
        _wander(deals[0], loose, odds)
        for place in range(len(moves)):
            deals[1] = deals[0]
            move = moves[place]
            while move == UNDECIDED or not make(deal, move):
                move = next_move(deal, table, network)
            for seat in range(deal.seats):
                scored[layout, place, seat] = points(deal, seat)
