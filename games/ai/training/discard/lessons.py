"""What the expert learns its cards and nests from: its own play, and the search's choices."""

import numpy as np

from games.ai.training.discard.deals import seat_bidders, shuffle
from games.ai.training.discard.gradients import push_cards, push_discards, softmax
from games.engine.search.bits import count, highest
from games.engine.search.dice import fraction, roll
from games.engine.search.jit import Array, entry, entry_with_arrays, inner
from games.rulesets.kentucky_discard.ai.core.auction import NOBODY, first_call, keenness
from games.rulesets.kentucky_discard.ai.core.bidder import finish
from games.rulesets.kentucky_discard.ai.core.layout import DEAL_SIZE, NEST, PLAIN_SEATS, Terms
from games.rulesets.kentucky_discard.ai.core.nest import best_nest, score_discards
from games.rulesets.kentucky_discard.ai.core.network import EXPERT
from games.rulesets.kentucky_discard.ai.core.playouts import UNSETTLED, declare
from games.rulesets.kentucky_discard.ai.core.policy import best_scored, play_out, score_cards
from games.rulesets.kentucky_discard.ai.core.tricks import Table, after, buried_by, distinct, opening

NESTS_TRIED = 4


@inner
def margin(terms: Terms, table: Table, take: int, seat: int) -> float:
    """What the hand adds to the seat's lead, in points."""
    lead = 5.0 * ((take if take >= table.bid else -table.bid) - (terms.deal_points - take))
    return -lead if (seat ^ table.bidder) & 1 else lead


@inner
def _try_nests(
    nets: Array,
    terms: Terms,
    table: Table,
    deal: Array,
    heat: float,
    luck: int,
    scores: Array,
    spare: Array,
    slopes: Array,
) -> None:
    """Set each card's slope from how the nests that held it fared."""
    whole, total = deal[table.bidder] | deal[NEST], 0.0
    score_discards(nets[EXPERT], terms, table, whole, scores)
    for card in range(64):
        slopes[card] = spare[1, card] = 0
    for attempt in range(NESTS_TRIED):
        deal[NEST] = best_nest(terms, whole, scores, 1.0, luck + 64 * attempt)
        deal[table.bidder] = whole & ~deal[NEST]
        gain = margin(terms, table, play_out(nets, terms, table, deal, luck, spare[0]), table.bidder)
        for card in range(64):
            gain -= heat * scores[card] if deal[NEST] >> card & 1 else 0.0
        total += gain
        for card in range(64):
            slopes[card] += gain * (deal[NEST] >> card & 1) / NESTS_TRIED
            spare[1, card] += (deal[NEST] >> card & 1) / NESTS_TRIED
    for card in range(64):
        slopes[card] -= spare[1, card] * total / NESTS_TRIED


@inner
def _try_cards(
    nets: Array,
    terms: Terms,
    table: Table,
    deal: Array,
    cards: int,
    heat: float,
    luck: int,
    scores: Array,
    spare: Array,
    slopes: Array,
) -> int:
    """Set each card's slope from playing the true deal out after it. Heat rewards keeping an open mind."""
    softmax(cards, scores, slopes)
    gains, mean, weight = spare[1], 0.0, 0.0
    for card in range(64):
        # A long shot is tried only now and then, and counts for more when it is.
        if 0 < slopes[card] < 0.03:
            slopes[card] = 0.03 * (fraction(roll(luck + table.gone + card)) * 0.03 < slopes[card])
        weight += slopes[card]
    tried = 0
    for card in range(64):
        tried |= (slopes[card] > 0) << card
    if count(tried) < 2:
        return 0
    for card in range(64):
        if slopes[card]:
            take = play_out(nets, terms, after(terms, table, card), deal, luck, spare[0])
            gains[card] = margin(terms, table, take, table.turn) - heat * scores[card]
            mean += slopes[card] * gains[card] / weight
    for card in range(64):
        slopes[card] *= gains[card] - mean
    return tried


@entry_with_arrays
def practise(
    nets: Array,
    exact: Array,
    gradient: Array,
    terms: Terms,
    match: tuple[int, float],
    deals: int,
    heat: float,
    luck: int,
) -> None:
    """Add the policy gradient of the expert's margin, against the plain network and against itself."""
    dealt, deal = np.empty(DEAL_SIZE, np.int64), np.empty(DEAL_SIZE, np.int64)
    scores, slopes, spare = np.empty(64), np.empty(64), np.empty((2, 64))
    limits = np.empty((4, 2), np.int64)
    for _ in range(deals):
        luck = roll(luck)
        shuffle(terms, luck + 9, dealt)
        seat_bidders(terms, match[1], luck + 9999, dealt, limits)
        dealer = luck >> 58 & 3
        end = finish(nets, terms, first_call(dealer, match[0]), dealt, limits, luck, scores)
        if end.holder == NOBODY:
            continue
        # A hand is also played out to judge a bid, before the auction is known.
        table = opening(terms, dealer, end.holder, end.bid, keenness(end) * (luck & 12 != 0))
        declare(nets, terms, table, dealt, UNSETTLED, UNSETTLED, luck, deal, scores)
        if not deal[PLAIN_SEATS] >> table.bidder & 1:
            _try_nests(nets, terms, table, deal, heat, luck, scores, spare, slopes)
            push_discards(exact, gradient, terms, table, deal[table.bidder] | deal[NEST], slopes)
        while deal[table.turn] & ~table.gone:
            hand = deal[table.turn] & ~table.gone
            buried, plain, luck = buried_by(table, deal), deal[PLAIN_SEATS] >> table.turn & 1, roll(luck)
            cards = distinct(terms, table, hand, buried)
            score_cards(nets[plain], terms, table, hand, buried, cards, scores)
            if count(cards) > 1 and not plain:
                tried = _try_cards(nets, terms, table, deal, cards, heat, luck, scores, spare, slopes)
                if tried:
                    push_cards(exact, gradient, terms, table, hand, buried, tried, slopes)
            table = after(terms, table, best_scored(cards, scores, 1.0, roll(luck + 1)))


@entry
def follow(
    net: Array,
    exact: Array,
    gradient: Array,
    terms: Terms,
    table: Table,
    choice: Array,
    weight: float,
    spare: Array,
) -> None:
    """Add the gradient of the likelihood of a choice, which is a hand, the nest as it is known, and a card."""
    hand, buried, scores, slopes = choice[0], choice[1], spare[0], spare[1]
    cards = distinct(terms, table, hand, buried)
    score_cards(net, terms, table, hand, buried, cards, scores)
    softmax(cards, scores, slopes)
    chosen = highest(cards & ~(-2 << choice[2]))
    for card in range(64):
        slopes[card] = weight * ((card == chosen) - slopes[card])
    push_cards(exact, gradient, terms, table, hand, buried, cards, slopes)
