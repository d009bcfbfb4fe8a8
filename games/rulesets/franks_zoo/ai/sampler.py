"""Drawing the unseen hands, and a style for each seat, as often as they fit the evidence.

The guess is a Markov chain: two seats deal some kinds of card again, and that stands or not by Metropolis's rule.
Single cards would not do, since the evidence often asks for a whole set or none of it. Styles are summed over
meanwhile. People at one table often play alike, so what one seat shows counts for the others too.
"""

import numpy as np

from games.engine.search.jit import Record, entry, inner
from games.engine.search.vectors import WIDTH, Vector, load, spread, store, total
from games.rulesets.franks_zoo.ai.bits import held, pack_cards, size_of_bunch
from games.rulesets.franks_zoo.ai.dice import below, fraction, scramble
from games.rulesets.franks_zoo.ai.evidence import likelihood
from games.rulesets.franks_zoo.ai.strong_players import likelihood_if_strong
from games.rulesets.franks_zoo.ai.styles import EXPERT, TRAITS, company_of
from games.rulesets.franks_zoo.ai.table import MOST_SEATS
from games.rulesets.franks_zoo.cards import KINDS, PACK

PRIOR = TRAITS
"""The row of the factors that says how common each style is."""
_ALIKE = 0.5
_NEGLIGIBLE = 0.1
_SLOTS = 4096
_EVERY_KIND = pack_cards(KINDS)

History = tuple[Record, np.ndarray]
"""The evidence, and the table at each turn so far."""
Weights = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]
"""The player's own network; the first one; each style's log-odds; and those again as factors."""

GUESS = np.dtype(
    [
        ("viewer", "i8"),
        ("unseen", "i8"),
        # A seat once for each of its unseen cards.
        ("holders", "i8", len(PACK)),
        # How well each seat's hand fits, and how much better than that in each style.
        ("fits", "f8", MOST_SEATS),
        ("leanings", "f4", (MOST_SEATS, WIDTH)),
        # The chain keeps coming back to the same hands, so each one's chances are kept in a slot.
        ("weighed", "i8", _SLOTS),
        ("chances", "f4", (_SLOTS, WIDTH)),
    ],
    align=True,
)


@entry
def wander(table: Record, guess: Record, history: History, weights: Weights, steps: int) -> None:
    factors = weights[3]
    for seat in range(table.seats):
        if not guess.fits[seat]:
            _weigh(table, guess, history, weights, seat)
    support = _support(table, guess, factors)
    for _ in range(steps if guess.unseen else 0):
        a, b = guess.holders[below(table, guess.unseen)], guess.holders[below(table, guess.unseen)]
        if a == b:
            continue
        change = _redeal(table, table.hands[a], table.hands[b])
        if not change:
            continue
        fits = guess.fits[a], guess.fits[b]
        leanings_a, leanings_b = load(guess.leanings, a), load(guess.leanings, b)
        table.hands[a] += change
        table.hands[b] -= change
        _weigh(table, guess, history, weights, a)
        _weigh(table, guess, history, weights, b)
        offered = _support(table, guess, factors)
        if fraction(table) * support <= offered:
            support = offered
            continue
        table.hands[a] -= change
        table.hands[b] += change
        guess.fits[a], guess.fits[b] = fits
        store(guess.leanings, a, leanings_a)
        store(guess.leanings, b, leanings_b)


@inner
def draw_styles(table: Record, guess: Record, factors: np.ndarray) -> None:
    """For every seat but the viewer's."""
    shared = _shared(table, guess, factors)
    alike = fraction(table) * (_ALIKE * total(shared) + 1 - _ALIKE) > 1 - _ALIKE
    style = _draw(table, shared)
    for seat in range(table.seats):
        if seat != guess.viewer:
            own = load(factors, PRIOR) * load(guess.leanings, seat)
            table.styles[seat] = style if alike else _draw(table, own)
    table.company = company_of(table)


@inner
def _redeal(table: Record, one: int, other: int) -> int:
    """What the first hand gains and loses when the two deal their cards of about half the kinds again."""
    kinds = 15 * ((below(table, 1 << 28) << 28 | below(table, 1 << 28)) & _EVERY_KIND)
    pool = (one + other) & kinds
    wanted, left, taken = size_of_bunch(one & kinds), size_of_bunch(pool), 0
    for kind in range(len(KINDS)):
        for _ in range(held(pool, kind)):
            is_taken = below(table, left) < wanted
            taken += is_taken << 4 * kind
            wanted, left = wanted - is_taken, left - 1
    table.work += 2
    return taken - (one & kinds)


@inner
def _weigh(table: Record, guess: Record, history: History, weights: Weights, seat: int) -> None:
    (evidence, past), (network, _, _, factors) = history, weights
    key = table.hands[seat] * 8 + seat + 1
    slot = scramble(key) % _SLOTS
    if guess.weighed[slot] != key:
        chances = likelihood(table, evidence, factors, seat, table.hands[seat])
        negligible = _NEGLIGIBLE * total(chances * load(factors, PRIOR))
        strong = likelihood_if_strong(table, evidence, past, network, seat, negligible)
        store(guess.chances, slot, chances)
        guess.weighed[slot], guess.chances[slot, EXPERT] = (
            key,
            0.8 * strong + 0.2 * guess.chances[slot, EXPERT],
        )
    chances = load(guess.chances, slot)
    table.work += 2
    guess.fits[seat] = total(chances * load(factors, PRIOR))
    store(guess.leanings, seat, chances / spread(guess.fits[seat]) + spread(1e-5))


@inner
def _shared(table: Record, guess: Record, factors: np.ndarray) -> Vector:
    """For each style, the odds that all the others play in it, against each having a style of their own."""
    odds = load(factors, PRIOR)
    for seat in range(table.seats):
        if seat != guess.viewer:
            odds = odds * load(guess.leanings, seat)
    return odds


@inner
def _support(table: Record, guess: Record, factors: np.ndarray) -> float:
    support = _ALIKE * total(_shared(table, guess, factors)) + 1 - _ALIKE
    for seat in range(table.seats):
        support *= guess.fits[seat]
    return support


@inner
def _draw(table: Record, odds: Vector) -> int:
    store(table.hidden, 0, odds)
    left = fraction(table) * total(odds)
    for style in range(WIDTH):
        left -= table.hidden[0, style]
        if left < 0:
            break
    return style
