"""The plain rules are the one authority, and the compiled ones are held to them."""

from random import Random
from statistics import mean
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from games.engine.search.network import ROWS
from games.engine.values import Pass
from games.rulesets.kentucky_discard import bids, declaration, tricks
from games.rulesets.kentucky_discard.moves import Bid
from games.rulesets.kentucky_discard.options import pack_of
from tests.games.rulesets.kentucky_discard.ai.matches import (
    HOUSE_RULES,
    RULES,
    WIDER_RULES,
    hand_of,
    match,
    named,
    view_of,
)

pytestmark = pytest.mark.parametrize("options", [*HOUSE_RULES, *WIDER_RULES], ids=named)


@pytest.fixture(scope="module")
def compiled(search):
    from numba import njit

    names = ("playable", "distinct", "final_take")
    return SimpleNamespace(**{name: njit(getattr(search.core.tricks, name)) for name in names})


def position_of(search, state):
    return search.position.Position(view_of(state), search.outlook.EVEN, Random(0))


def in_phase(options, phase, hands=12):
    return [
        state for seed in range(hands) for state in hand_of(options, seed)[:-1] if state.board.phase == phase
    ]


def test_the_turn_the_legal_cards_and_the_points_agree(search, compiled, options):
    for state in in_phase(options, "playing"):
        position = position_of(search, state)
        table, team = position.table, state.board.bid[0] % 2
        cards = position.places.cards(compiled.playable(position.terms, table, position.hand))
        assert set(cards) == {move.cards[0] for move in RULES.legal_moves(view_of(state))}
        assert table.turn == state.turn
        assert (5 * table.won, 5 * table.lost) == (state.board.taken[team], state.board.taken[1 - team])


def test_a_card_is_left_out_only_for_its_equal(search, compiled, options):
    left_out, suit = 0, pack_of(options).suit
    for state in in_phase(options, "playing"):
        position, view, trump = position_of(search, state), view_of(state), state.board.trump
        kept = position.places.cards(
            compiled.distinct(position.terms, position.table, position.hand, position.buried)
        )
        live = {*RULES.pack(options)} - {*view.hand, *view.discard, *(card for _, card in view.board.plays)}
        live |= {tricks.winning_play(view.board.trick, trump, options)[1]} if view.board.trick else set()

        def standing(card, live=live, trump=trump):
            rivals = (other for other in live if suit(other, trump) == suit(card, trump))
            higher = sum(tricks.rank(other, options) > tricks.rank(card, options) for other in rivals)
            return suit(card, trump), pack_of(options).points[card], higher

        legal = tricks.playable(view.hand, view.board.trick, trump, options)
        assert set(kept) <= set(legal)
        assert set(map(standing, kept)) == set(map(standing, legal))
        left_out += len(legal) - len(kept)
    assert left_out


def test_the_take_and_the_end_of_the_match_agree(search, compiled, options):
    rng = Random(0)
    for seed in range(12):
        scores = tuple(options.target - rng.randrange(5, 120, 5) for _ in range(2))
        last = replace(hand_of(options, seed)[-2], scores=scores)
        position, end = position_of(search, last), RULES.apply(last, RULES.legal_moves(view_of(last))[0])
        plays = np.array([position.places.of[last.hands[last.turn][0]]])
        table = search.core.questions.table_after(position.terms, position.table, plays)
        take = compiled.final_take(position.terms, table, position.places.mask(last.nest))
        assert 5 * take == end.sheet[-1].taken[table.bidder % 2]
        chance = position.stakes.chances[position.is_defending, table.bid, take]
        if outcome := RULES.outcome(end):
            assert chance == (last.turn in outcome.winners)
        else:
            assert 0 < chance < 1


def test_auctions_between_limits_end_alike(search, options):
    terms, rng = search.masks.terms_for(options), Random(0)
    for seed in range(60):
        limits = np.array(
            [[rng.randint(max(0, terms.lowest_bid - 9), terms.deal_points + 1), 0] for _ in range(4)]
        )
        limits[1:, 1] = limits[1:, 0] - rng.randrange(5)

        def call(view, rng, limits=limits):
            board, amount = view.board, bids.open_bids(view.board, options)[0]
            limit = limits[view.seat, int(board.bid is not None and board.bid[0] == view.seat ^ 2)]
            return Bid(amount) if amount <= 5 * limit or not bids.may_pass(board, options) else Pass()

        end = next(s for s in match(options, seed, call) if s.board.phase != "bidding" or s.board.deal > 1)
        start, ends = search.core.auction.first_call(seed % 4, 0), np.empty((1, 1, 2), np.int64)
        nets, no_call, deals = search.networks.NEWEST, np.array([-1]), np.zeros((1, 6), np.int64)
        search.core.bidder.finish_auctions(nets, terms, start, no_call, deals, limits[None], 0, ends)
        assert (ends[0, 0, 0], 5 * ends[0, 0, 1]) == (end.board.bid or (-1, 0))


def test_the_compiled_auction_follows_any_calls(search, options):
    terms = search.masks.terms_for(options)
    for seed in range(20):
        for state in match(options, seed, lambda view, rng: rng.choice(RULES.legal_moves(view)[:4])):
            if state.board.deal > 1:
                break
            bidding, is_over = position_of(search, state).bidding, state.board.phase != "bidding"
            assert (bidding.holder, 5 * bidding.bid) == (state.board.bid or (-1, 0))
            assert bidding.turn == (-1 if is_over else state.turn)
            if is_over:
                break
            allowed, legal = (
                search.core.auction.kinds_allowed(terms, bidding),
                RULES.legal_moves(view_of(state)),
            )
            amounts = [
                search.core.auction.amount_of(terms, bidding, kind)
                for kind in range(3)
                if allowed >> kind & 1
            ]
            assert [Bid(5 * amount) if amount else Pass() for amount in amounts] == legal[: len(amounts)]


def test_every_nest_thought_of_is_legal_even_from_a_hand_of_counters(search, options):
    counters = sorted(RULES.pack(options), key=lambda card: -pack_of(options).points[card])[
        : options.hand_size + 2
    ]
    rich = (*counters, "red-6", "red-7", "black-9")
    for state in in_phase(options, "declaring", hands=4):
        if declaration.awaits_trump(state.board, options):
            continue
        for held in (state, replace(state, hands=(rich,) * 4)):
            thought_of = search.contracts.options(position_of(search, held), search.core.network.EXPERT)
            assert all(RULES.apply(held, option.move).board.phase == "playing" for option in thought_of)


def test_no_input_reaches_outside_its_block_of_weights(search, options):
    core, rng = search.core, Random(0)
    terms = search.masks.terms_for(options)
    pack = [card for card in range(64) if terms.pack >> card & 1]
    for _ in range(40):
        # Nearly sorted packs make the freakish hands that stretch an input furthest.
        spread = rng.choice([3, 20, 1000])
        cards = sorted(
            pack, key=lambda card, spread=spread: card + rng.uniform(0, spread), reverse=rng.random() < 0.5
        )
        hands = [
            sum(
                1 << card
                for card in cards[terms.nest_size :][seat * options.hand_size :][: options.hand_size]
            )
            for seat in range(4)
        ]
        nest, table = (
            sum(1 << card for card in cards[: terms.nest_size]),
            core.tricks.opening(terms, 3, 0, terms.deal_points, 255),
        )
        whole = hands[0] | nest
        inputs = [core.nest.holding(terms, table, whole)]
        inputs += [core.nest.spare_card(terms, whole, card) for card in pack if whole >> card & 1]
        while hand := hands[table.turn] & ~table.gone:
            buried = 0 if table.turn else nest
            unseen, legal = (
                terms.pack & ~(table.gone | hand | buried),
                core.tricks.playable(terms, table, hand),
            )
            card = rng.choice([card for card in pack if legal >> card & 1])
            inputs += [core.features.situation(terms, table, hand, unseen, buried)]
            inputs += [core.features.candidate(terms, table, hand, unseen, card)]
            table = core.tricks.after(terms, table, card)
        bids = [core.bidder.hand_inputs(terms, hands[0])]
        scores = rng.randrange(-3000, 3000), rng.randrange(-3000, 3000)
        bidding = core.auction.first_call(3, search.masks.standings_of(options, scores, rng.randrange(2)))
        while bidding.turn != core.auction.NOBODY:
            bids.append(core.bidder.auction_inputs(terms, bidding))
            amount = rng.randint(core.auction.least(terms, bidding), terms.deal_points)
            bidding = core.auction.after_call(terms, bidding, amount * (rng.random() < 0.8))
        assert all(0 <= value < ROWS for group in inputs + bids for value in group)
    blocks = np.cumsum([1, *map(len, (inputs[-2], inputs[-1], inputs[0], inputs[1], *bids[:2]))]).tolist()
    assert blocks == [
        getattr(core.network, name)
        for name in ("SITUATION", "CARD", "HOLDING", "DISCARD", "HAND", "AUCTION", "BLOCKS")
    ]


def test_random_playouts_take_what_random_play_takes(options):
    from games.rulesets.kentucky_discard.ai.random_play import random_playouts

    def exact(state):
        if state.sheet:
            return state.sheet[0].taken[state.sheet[0].bidder % 2]
        return mean(exact(RULES.apply(state, move)) for move in RULES.legal_moves(view_of(state)))

    for seed in range(3):
        state = hand_of(options, seed)[-11]
        assert random_playouts(state, 20_000) == pytest.approx(exact(state), abs=1)
