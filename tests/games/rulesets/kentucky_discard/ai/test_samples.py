"""Sampled deals agree with all that the seat knows, and lean the way that the others' moves point."""

from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from games.engine.values import Deal, Play
from games.rulesets.kentucky_discard import declaration
from games.rulesets.kentucky_discard.ai.thumb.auction import bid_limit
from games.rulesets.kentucky_discard.cards import POINTS, in_order
from games.rulesets.kentucky_discard.moves import Declare
from games.rulesets.kentucky_discard.options import DiscardOptions
from tests.games.rulesets.kentucky_discard.ai.matches import HOUSE_RULES, RULES, WIDER_RULES, hand_of, named
from tests.games.rulesets.kentucky_discard.positions import after, calls, start

pytestmark = pytest.mark.journey

DEFAULT = DiscardOptions()


def samples(search, view, rounds=1):
    """The four hands, with the cards that they have played, and the nest."""
    position = search.position.Position(view, search.outlook.outlook_on(view), Random(0))
    return [[position.places.cards(mask) for mask in deal[:5]] for deal in position.deals(rounds).tolist()]


def replay(state, deal):
    """The rules refuse this unless the nest and every card played were legal with these hands."""
    board, options = state.board, state.setup.options
    declaration.check_discard(deal[4], deal[board.bid[0]] + deal[4], options)
    leader = board.plays[0][0] if board.plays else state.turn
    begun = replace(
        state, board=replace(board, plays=(), taken=(0, 0)), hands=tuple(deal[:4]), nest=deal[4], turn=leader
    )
    return after(begun, *(Play((card,)) for _, card in board.plays))


@pytest.mark.parametrize("options", [*HOUSE_RULES, *WIDER_RULES[1:]], ids=named)
def test_every_sample_could_be_the_true_deal(search, options):
    for seed in range(3):
        for number, state in enumerate(hand_of(options, seed)[:-1]):
            view = RULES.observe(state, number % 4)
            for deal in samples(search, view)[::21]:
                assert in_order(card for cards in deal for card in cards) == RULES.pack(options)
                if state.board.phase == "playing":
                    assert RULES.observe(replay(state, deal), view.seat) == view
                else:
                    assert deal[view.seat] == view.hand


def test_a_bidder_with_nothing_but_counters_is_sampled_with_counters_in_the_nest(search):
    counters = [card for card in RULES.pack(DEFAULT) if POINTS[card]]
    rest = [card for card in RULES.pack(DEFAULT) if not POINTS[card]]
    deal = Deal(
        (tuple(counters[:9]), *(tuple(rest[n : n + 9]) for n in (0, 9, 18))), (*counters[9:], rest[27])
    )
    state = after(start(deal=deal, counters_in_nest=False), *calls("70 pass pass pass"))
    state = after(state, Declare("green", in_order(deal.nest)))
    while len(state.board.plays) < 34:
        for sample in samples(search, RULES.observe(state, 1))[::21]:
            assert replay(state, sample).board == state.board
        state = after(state, RULES.legal_moves(RULES.observe(state, state.turn))[0])


def test_a_seat_that_bid_high_gets_better_cards_than_one_that_passed(search):
    deals = samples(search, RULES.observe(after(start(), *calls("100 pass")), 2), rounds=8)
    bidder, passer, silent = (mean(bid_limit(deal[seat], DEFAULT) for deal in deals) for seat in (0, 1, 3))
    assert bidder > silent + 4
    assert bidder > passer + 4


def test_unseen_cards_are_put_where_they_are_more_often_than_chance_would(search):
    found, by_chance = [], []
    for seed in range(30):
        state = hand_of(DEFAULT, seed)[-25]
        seat = (state.board.bid[0] + 1) % 4
        piles = {
            holder: set(cards) for holder, cards in enumerate((*state.hands, state.nest)) if holder != seat
        }
        for deal in samples(search, RULES.observe(state, seat)):
            found.append(sum(len(cards & set(deal[holder])) for holder, cards in piles.items()))
        by_chance.append(sum(len(cards) ** 2 for cards in piles.values()) / sum(map(len, piles.values())))
    assert mean(found) > 1.25 * mean(by_chance)


def test_opponents_who_have_bid_high_all_match_are_expected_to_again(search):
    def chance_of_stopping_by_80(auction):
        return search.bidders.bidders_at(DEFAULT, 0, (auction,) * 4, ()).at_most[1, 30, 80 // 5]

    rash, meek = ((0, 90), (1, 95), (2, 0), (3, 0), (0, 0)), ((1, 0), (2, 0), (3, 0), (0, 70))
    assert chance_of_stopping_by_80(rash) < 0.3
    assert chance_of_stopping_by_80(meek) > 0.9


def test_opponents_are_taken_for_experts_as_they_bid_high_and_keep_up(search):
    def plain(auction, scores):
        seen = replace(RULES.observe(start(), 0), auctions=(auction,) * 3, scores=scores)
        return search.outlook.outlook_on(seen).plain_opponents

    keen, meek = (
        ((0, 80), (1, 85), (2, 90), (3, 95), (0, 0), (1, 0), (2, 0)),
        ((1, 0), (2, 0), (3, 0), (0, 70)),
    )
    assert plain(keen, (0, 0)) < 0.2 < plain(keen, (280, -300))
    assert plain(meek, (0, 0)) > 0.8


def test_a_partner_who_bid_is_given_the_bird_more_often_than_one_who_passed(search):
    def share(call):
        views = (RULES.observe(after(start(seed=seed), *calls(f"{call} pass")), 2) for seed in range(12))
        return mean(
            "bird" in deal[0] for view in views if "bird" not in view.hand for deal in samples(search, view)
        )

    assert share("75") > share("pass") + 0.15
