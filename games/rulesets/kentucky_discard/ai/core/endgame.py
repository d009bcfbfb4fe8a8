"""The last two tricks, solved in every layout that a seat's view allows."""

import numpy as np

from games.engine.search.bits import count, highest, lowest
from games.engine.search.dice import below, roll
from games.engine.search.jit import Array, entry_with_arrays, inlined, inner
from games.rulesets.kentucky_discard.ai.core.layout import DEAL_SIZE, NEST, PLAIN_SEATS, Terms
from games.rulesets.kentucky_discard.ai.core.likelihood import Evidence, fit
from games.rulesets.kentucky_discard.ai.core.tricks import Table, after, final_take, playable

_SLOTS = 1024
_MOST_HANDS = 66
"""The pairs among twelve cards: six in the other hands, and six in the largest nest."""


@inlined
def _solve(terms: Terms, start: Table, deal: Array, takes: Array) -> None:
    """Leave in `takes[0]` and `takes[1]` the bidders' take after the lower and the higher card, with best play.

    Each seat still to play in this trick has two cards at most to choose from: one bit of a line of play.
    """
    choosers = 4 - start.played
    for line in range(1 << choosers):
        table = start
        for step in range(choosers + 4):
            cards, is_higher = playable(terms, table, deal[table.turn] & ~table.gone), line >> step & 1
            if is_higher and count(cards) == 1:
                takes[line] = takes[line - (1 << step)]
                break
            table = after(terms, table, highest(cards) if is_higher else lowest(cards))
        else:
            takes[line] = final_take(terms, table, deal[NEST])
    for step in range(choosers - 1, 0, -1):
        is_defending = (start.turn + step ^ start.bidder) & 1
        for line in range(1 << step):
            one, other = takes[line], takes[line + (1 << step)]
            takes[line] = min(one, other) if is_defending else max(one, other)


@inlined
def _list_hands(evidence: Evidence, seat: int, unseen: int, hands: Array) -> int:
    """Each one card or two that the seat could hold. Returns how many there are."""
    found, cards = 0, unseen & ~evidence.barred[seat]
    while cards:
        others, card = cards if evidence.room[seat] == 2 else 0, cards & -cards
        for _ in range(count(others) - 1 if others else 1):
            others &= others - 1
            hands[found] = card | others & -others
            found += 1
        cards -= card
    return found


@inner
def _weight(
    nets: Array, terms: Terms, evidence: Evidence, deal: Array, known: Array, fits: Array, scores: Array
) -> float:
    """Layouts share hands, so each one's fit is kept in a slot. The bidder's depends on the nest too."""
    weight = 1.0
    for step in range(1, 4):
        seat = evidence.seat ^ step
        nest = deal[NEST] * (seat == evidence.opening.bidder)
        slot = below(_SLOTS, roll(deal[seat] + roll(nest)))
        if known[slot, 0] != deal[seat] or known[slot, 1] != nest:
            plain = evidence.plain_partner if step == 2 else evidence.plain_opponents
            known[slot, 0], known[slot, 1], fits[slot] = deal[seat], nest, 0
            for net in range(2):
                deal[PLAIN_SEATS] = net << seat
                fits[slot] += (plain if net else 1 - plain) * fit(nets, terms, evidence, deal, seat, scores)
        weight *= fits[slot]
    return weight


@entry_with_arrays
def weigh_ends(
    nets: Array, terms: Terms, evidence: Evidence, table: Table, unseen: int, alike: bool, weights: Array
) -> bool:
    """Add each layout of the unseen cards to `weights[take after the lower card, take after the higher]`.

    Its weight is how well it explains what the others did, or just 1 where the choice makes no difference.
    With `alike` all count as 1, and it gives up, returning False, once each card has been the better in some layout.
    """
    scores, takes, deal = np.empty(64), np.empty(16, np.int64), np.empty(DEAL_SIZE, np.int64)
    known, fits = np.empty((_SLOTS, 2), np.int64), np.empty(_SLOTS)
    for slot in range(0 if alike else _SLOTS):
        known[slot, 0] = 0
    # The bidder comes first, since its fit costs the most.
    a = evidence.seat ^ 1 if table.bidder == evidence.seat else table.bidder
    b = evidence.seat ^ (a ^ evidence.seat) % 3 + 1
    c, deal[evidence.seat] = evidence.seat ^ a ^ b, evidence.known[evidence.seat]
    hands, better = np.empty((3, _MOST_HANDS), np.int64), 0
    of_a, of_b = _list_hands(evidence, a, unseen, hands[0]), _list_hands(evidence, b, unseen, hands[1])
    of_c = _list_hands(evidence, c, unseen, hands[2])
    for pair in range(of_a * of_b):
        first, second = hands[0, pair // of_b], hands[1, pair % of_b]
        for place in range(0 if first & second else of_c):
            third = hands[2, place]
            nest = unseen - first - second - third
            if third & (first | second) or nest & evidence.barred[NEST]:
                continue
            deal[a], deal[b] = evidence.known[a] | first, evidence.known[b] | second
            deal[c], deal[NEST] = evidence.known[c] | third, evidence.known[NEST] | nest
            _solve(terms, table, deal, takes)
            better |= (takes[0] > takes[1]) + 2 * (takes[0] < takes[1])
            if alike and better == 3:
                return False
            is_one = alike or takes[0] == takes[1]
            weights[takes[0], takes[1]] += (
                1.0 if is_one else _weight(nets, terms, evidence, deal, known, fits, scores)
            )
    return True
