"""How far each seat will bid, judged from this match's auctions.

A seat is taken to have a limit: so much for the strength of its hand, plus its own boldness, plus chance.
Each bid shows that the limit was at least that, and each pass that it was less.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.engine.search.jit import Array
from games.engine.values import Seat
from games.rulesets.kentucky_discard.ai.core.strength import STRENGTHS
from games.rulesets.kentucky_discard.options import BID_STEP, DiscardOptions
from games.rulesets.kentucky_discard.state import PASSED, SEATS, Auction, left_of, partner_of

# In points of a 120-point deal: the limit with a usual hand, and how it varies.
_USUAL_LIMITS = np.arange(45, 91, 3)
"""No higher, or two searchers would each count on the other to go on, and push each other ever further."""
_OPPONENTS, _PARTNER = (78, 11), (87, 6)
_EACH_STRENGTH = np.interp(_USUAL_LIMITS, (81, 90), (0.85, 0.55))
_CHANCE = np.interp(_USUAL_LIMITS, (80, 90), (3.5, 5))
"""Those who go highest often do it to push the others, so their bids say less about their cards."""
_ODD_CALL = 0.01
_ALIKE = 0.8
"""How much one opponent's auctions say about the other."""
_RAISES_PARTNER = {False: 0.15, True: 0.7}
"""By whether the team has been seen to."""

_STRENGTHS = np.arange(STRENGTHS)
USUAL_STRENGTH, _STRENGTH_SPREAD = 28.5, 8


class Shown(NamedTuple):
    """What one auction shows of a seat's limit, in fives."""

    at_least: int = 0
    below: int = -1
    let_partner_have_it: bool = False
    raised_partner: bool = False


class Bidders(NamedTuple):
    """Each array goes by seat first."""

    calls: Array
    """By strength: the chance of the seat's calls in this auction."""
    at_most: Array
    """By strength and limit: the chance that its limit is no higher."""
    raises_partner: Array
    expert_odds: float
    """How much better the opponents' earlier auctions fit bidders who go as high as the network does."""


@lru_cache(maxsize=32)
def bidders_at(
    options: DiscardOptions, viewer: Seat, earlier: tuple[Auction, ...], calls: Auction
) -> Bidders:
    history, now = [shown_by(auction, options) for auction in earlier], shown_by(calls, options)
    raisers = {seat % 2 for shown in (*history, now) for seat in range(SEATS) if shown[seat].raised_partner}
    raises = np.array([_RAISES_PARTNER[seat % 2 in raisers] for seat in range(SEATS)])
    limits = _limits(options.deal_points, usual_excess(options))
    habits = _habits(limits, viewer, history, raises)
    expert_odds = habits[left_of(viewer), -1] / _bell(_USUAL_LIMITS, *_OPPONENTS)[-1]
    joint = np.einsum("pb,bsl->psl", habits, limits) + 1e-12
    joint *= np.array([_agreement(now[seat], raises[seat], joint.shape[2]) for seat in range(SEATS)])[:, None]
    chances = joint.sum(axis=2)
    return Bidders(chances + _ODD_CALL, joint.cumsum(axis=2) / chances[..., None], raises, expert_odds)


def usual_excess(options: DiscardOptions) -> int:
    """How much more than `USUAL_STRENGTH` a usual hand of this pack counts."""
    return options.ones_high - 3 * options.no_bird + 3 * options.red_one + 6 * (options.pack == "full")


def with_the_nest(calls: Array) -> Array:
    """A row of `Bidders.calls`, by the strength of the hand and the nest together."""
    return (_before_the_nest() * calls).sum(axis=1)


def shown_by(auction: Auction, options: DiscardOptions) -> list[Shown]:
    shown, holder, needed = [Shown()] * SEATS, None, options.opening_bid // BID_STEP
    for number, (seat, amount) in enumerate(auction):
        over_partner = holder == partner_of(seat)
        if amount == PASSED:
            shown[seat] = shown[seat]._replace(below=needed, let_partner_have_it=over_partner)
            continue
        if not (options.all_pass == "dealer-bids" and holder is None and number == SEATS - 1):
            shown[seat] = Shown(amount // BID_STEP, raised_partner=over_partner or shown[seat].raised_partner)
        holder, needed = seat, amount // BID_STEP + 1
    return shown


def _habits(limits: Array, viewer: Seat, history: list[list[Shown]], raises: Array) -> Array:
    """By seat: the chance of each usual limit."""
    any_hand = np.einsum("s,bsl->bl", _bell(_STRENGTHS, USUAL_STRENGTH, _STRENGTH_SPREAD), limits)
    fits = np.ones((SEATS, len(_USUAL_LIMITS)))
    for shown in history:
        for seat in range(SEATS):
            fits[seat] *= (any_hand * _agreement(shown[seat], raises[seat], limits.shape[2])).sum(
                1
            ) + _ODD_CALL
    habits = _bell(_USUAL_LIMITS, *_OPPONENTS) * fits * np.roll(fits, 2, axis=0) ** _ALIKE
    habits[partner_of(viewer)] = _bell(_USUAL_LIMITS, *_PARTNER) * fits[partner_of(viewer)]
    return habits / habits.sum(axis=1, keepdims=True)


def _agreement(shown: Shown, raises_partner: float, size: int) -> Array:
    """By limit: the chance of what was shown."""
    chances = np.ones(size)
    chances[: shown.at_least] = 0
    if shown.below >= 0:
        chances[shown.below :] = (1 - raises_partner) * shown.let_partner_have_it
    return chances


@cache
def _limits(deal_points: int, excess: int) -> Array:
    """By usual limit and strength: the chance of each limit."""
    means = _USUAL_LIMITS[:, None] + _EACH_STRENGTH[:, None] * (_STRENGTHS - USUAL_STRENGTH - excess)
    amounts = np.arange(BID_STEP, deal_points + 1, BID_STEP) * 120 / deal_points
    short_of = 1 / (1 + np.exp((means[..., None] - amounts) / _CHANCE[:, None, None]))
    return np.diff(short_of, prepend=0, append=1)


@cache
def _before_the_nest() -> Array:
    return np.array([_bell(_STRENGTHS, 4 + 0.6 * whole, 6) for whole in _STRENGTHS])


def _bell(values: Array, mean: float, spread: float) -> Array:
    heights = np.exp(-0.5 * ((values - mean) / spread) ** 2)
    return heights / heights.sum()
