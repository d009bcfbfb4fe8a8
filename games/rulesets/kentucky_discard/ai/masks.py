"""Cards and house rules as the compiled code has them."""

import math
from bisect import bisect
from collections.abc import Iterable
from functools import cache, lru_cache

from games.engine.values import Card, Cards, Seat
from games.rulesets.kentucky_discard.ai.core.auction import Bidding, after_call, first_call, keenness
from games.rulesets.kentucky_discard.ai.core.layout import Terms
from games.rulesets.kentucky_discard.cards import BIRD, COLOURS, Colour, Pack
from games.rulesets.kentucky_discard.options import BID_STEP, DiscardOptions, pack_of
from games.rulesets.kentucky_discard.state import Auction, ByTeam

_LEAD_FROM_BIDDER = {"left-of-dealer": -1, "bidder": 0, "left-of-bidder": 1}
_BIRD_RANKS = {"low": 0, "ten-and-a-half": 1, "high": 2}
_SHORT_RANKS: list[float] = [4, 5, 6, 7, 8, 9, 10, 10.5, 11, 12, 13, 14, 15, 16, 17]
"""Every rank that a short pack may have, from the low Bird to the 1 of `red_one`."""
_TO_GO = (0.2, 0.4, 0.6, 0.8, 1.0, 1.4, 2.0)
"""In deals' worth of points."""


class Places:
    """Each card's bit, with one colour first."""

    def __init__(self, pack: Pack, first: Colour) -> None:
        order = list(COLOURS)
        order[COLOURS.index(first)], order[0] = COLOURS[0], first
        used = set(pack.ranks.values())
        ranks = _SHORT_RANKS if used <= set(_SHORT_RANKS) else sorted(used)
        self.of: dict[Card, int] = {
            card: 16 * order.index(pack.suit(card, first)) + ranks.index(pack.ranks[card])
            for card in pack.cards
        }

    def mask(self, cards: Iterable[Card]) -> int:
        return sum([1 << self.of[card] for card in cards])

    def cards(self, mask: int) -> Cards:
        """In pack order."""
        return tuple(card for card, place in self.of.items() if mask >> place & 1)


_places = cache(Places)


def places_for(options: DiscardOptions, first: Colour = COLOURS[0]) -> Places:
    return _places(pack_of(options), first)


@lru_cache(maxsize=256)
def terms_for(options: DiscardOptions) -> Terms:
    places, pack = places_for(options), pack_of(options)
    worths = {card: points // BID_STEP for card, points in pack.points.items()}
    one, two, four = (places.mask(card for card in worths if worths[card] & digit) for digit in (1, 2, 4))
    shifts = {card: 4 * place for card, place in places.of.items() if place < 16}
    return Terms(
        pack=places.mask(pack.cards),
        bird=0 if options.no_bird else places.mask([BIRD]),
        bird_rank=0 if options.no_bird else _BIRD_RANKS[options.bird],
        free=places.mask(pack.free),
        worths=sum(worths[card] << shift for card, shift in shifts.items()),
        worth_1=one,
        worth_2=two,
        worth_4=four,
        heights=sum(_height(pack, card) << shift for card, shift in shifts.items()),
        ones_high=int(options.ones_high),
        nest_size=pack.nest_size,
        lowest_bid=options.opening_bid // BID_STEP,
        deal_points=options.deal_points // BID_STEP,
        last_trick_bonus=options.last_trick_bonus // BID_STEP,
        most_tricks_bonus=options.most_tricks_bonus // BID_STEP,
        lead_from_bidder=_LEAD_FROM_BIDDER[options.first_lead],
        counters_in_nest=int(options.counters_in_nest),
        trump_before_nest=int(options.trump_before_nest),
        dealer_must_bid=int(options.all_pass == "dealer-bids"),
    )


def standings_of(options: DiscardOptions, scores: ByTeam, deals_left: int) -> int:
    """As `Bidding.standings` has them."""
    target, unit = math.inf if options.deals else options.target, options.deal_points
    inputs = []
    for ours, theirs in scores, scores[::-1]:
        own, other = (bisect(_TO_GO, (target - total) / unit) for total in (ours, theirs))
        lead = max(-7, min(round(2.5 * (ours - theirs) / unit), 7)) + 7
        inputs += [own * 8 + other, lead * 4 + (deals_left <= 0) * 2 + (options.made_bid_scores == "taken")]
    return int.from_bytes(inputs, "little")


@lru_cache(maxsize=256)
def auction_of(
    options: DiscardOptions, scores: ByTeam, deals_left: int, dealer: Seat, calls: Auction
) -> tuple[Bidding, Bidding, int]:
    """Before the first call and after the last, and how keen the seats have been."""
    terms = terms_for(options)
    start = bidding = first_call(dealer, standings_of(options, scores, deals_left))
    for _, amount in calls:
        bidding = after_call(terms, bidding, amount // BID_STEP)
    return start, bidding, keenness(bidding)


def _height(pack: Pack, card: Card) -> int:
    """The low cards of the full pack pass for 6s, and the 1 of `red_one` for the Bird."""
    rank = pack.ranks[card]
    if rank < 5:
        return 0 if card == BIRD else _SHORT_RANKS.index(6)
    return _SHORT_RANKS.index(min(rank, 16))
