from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from games.rulesets.franks_zoo.cards import PACK, from_letters
from games.rulesets.franks_zoo_match import match, score
from games.rulesets.franks_zoo_match.moves import Help
from games.rulesets.franks_zoo_match.state import MOST_DEALS, ZooMatchOptions
from tests.games.rulesets.franks_zoo_match.ai.compiled import part
from tests.games.rulesets.franks_zoo_match.positions import RULES, after, late, legal, random_match, view

pytestmark = pytest.mark.journey

MATCHES = pytest.mark.parametrize(
    ("seats", "options"),
    [*product(RULES.seat_counts, [{}, {"mosquitoes_per_elephant_set": "any"}]), (5, {"partners": False})],
)


def packed(letters):
    return part("position").pack_cards(from_letters(letters))


def on_show(state):
    """The position, with the true hands in place of its guess."""
    position, alone = part("position").Position(view(state), Random(0)), state.board.alone
    position.deal["hands"][: len(state.hands)] = [*map(packed, state.hands)]
    position.deal["hands"][-1] = 0 if alone is None else packed(state.gifts[alone])
    return position


@pytest.fixture(scope="module")
def rules():
    """The functions that only compiled code calls, each behind a door for Python."""
    deal, policy, network = part("deal"), part("policy"), part("position").FIRST[0]
    from numba import njit

    make, points, list_helps, next_move = deal.make, deal.points, deal.list_helps, policy.next_move
    choose = njit(lambda deal, table, network: next_move(deal, table, network))
    return {
        "make": njit(lambda deal, move: make(deal, move)),
        "points": njit(lambda deal, seat: points(deal, seat)),
        "list_helps": njit(lambda deal, table: list_helps(deal, table)),
        "next_move": lambda deal, table: choose(deal, table, network),
    }


@MATCHES
def test_compiled_moves_and_scores_are_those_of_the_plain_rules(rules, seats, options):
    pack_move = part("position").pack_move
    for number in range(2):
        for state, move in zip(*random_match(seats, number, **options), strict=False):
            position, following = on_show(state), match.within_deal(state, move)
            deal, table = position.deal, position.table
            assert rules["next_move"](deal, table) in map(pack_move, legal(state))
            if state.board.asked:
                helps = table["moves"][: rules["list_helps"](deal, table)]
                assert Counter(helps.tolist()) == Counter(map(pack_move, legal(state, Help)))
            assert rules["make"](deal, pack_move(move)) == (following.turn is None)
            if following.turn is None:
                assert (
                    tuple(rules["points"](deal, seat) for seat in range(seats))
                    == score.row_of(following).points
                )
                continue
            expected = on_show(following).deal
            names = (
                "turn",
                "top",
                "asked",
                "pile",
                "played",
                "out",
                "to_give",
                "hands",
                "counts",
                "won",
                "places",
            )
            for name in names + ("owner",) * bool(deal["top"]):
                assert np.array_equal(deal[name], expected[name]), name


@MATCHES
def test_every_guess_fits_the_view_and_what_it_takes_for_known_is_true(seats, options):
    for state in random_match(seats, **options)[0][:-1]:
        for seat in (state.turn, 0):
            seen = RULES.observe(state, seat)
            for known, hand in zip(part("evidence").Evidence(seen).known, state.hands, strict=False):
                assert known <= Counter(from_letters(hand))
            position = part("position").Position(seen, Random(0))
            position.try_out([None], 1)
            hands = position.deal["hands"].tolist()
            assert hands[seat] == packed(state.hands[seat])
            assert (
                tuple(sum(int(digit, 16) for digit in f"{hand:x}") for hand in hands[:seats]) == seen.counts
            )
            assert sum(hands) + position.deal["played"] == part("position").pack_cards(PACK)


def test_a_seat_that_passed_is_less_often_given_an_answer():
    state = after(late("hedgehog seal", "lion*2 perch", "seal whale", "mouse fox perch"), "hedgehog", "pass")
    position, foxes = part("position").Position(view(state), Random(0)), np.zeros(2)
    for _ in range(1000):
        position.try_out([None], 1)
        foxes += position.deal["hands"][[1, 3]] // packed("e") % 16 > 0
    assert foxes[0] < 0.6 * foxes[1]


@pytest.mark.parametrize("deal", [3, MOST_DEALS])
def test_a_chance_is_all_or_nothing_just_when_the_plain_rules_end_the_match(deal):
    totals, options = np.random.default_rng(0).integers(12, 23, (300, 4)), ZooMatchOptions()
    for row, chance in zip(totals.tolist(), part("standing").chances(totals, 1, deal, options), strict=True):
        outcome = score.outcome(tuple(row), deal, options)
        assert chance == (1 in outcome.winners) if outcome else 0 < chance < 1
