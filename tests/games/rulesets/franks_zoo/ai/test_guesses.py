from random import Random

import numpy as np
import pytest

from games.engine.characters import BY_SLUG
from games.rulesets.franks_zoo.cards import KINDS, from_letters
from tests.games.rulesets.franks_zoo.ai.compiled import (
    as_character,
    at_random,
    by_thumb,
    dealt_another_way,
    game_between,
    part,
)
from tests.games.rulesets.franks_zoo.positions import RULES, after, holding, random_game, view


def guesses(seen, count):
    """The table after each of some deals."""
    position = part("position").Position(seen)
    position.guess_hands(Random(0))
    for _ in range(count):
        position.try_out(np.zeros(0, np.int64), 4)
        yield position.table


def counted(hands):
    return np.array([[int(hand) >> 4 * kind & 15 for kind in range(len(KINDS))] for hand in hands])


def truth(state):
    return counted([part("bits").pack_cards(from_letters(hand)) for hand in state.hands])


def middle_of(states):
    return states[len(states) * 2 // 3]


@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_a_guess_keeps_my_hand_and_shares_out_exactly_the_unseen_cards(seats):
    for state in list(random_game(seats, seats))[:-1:7]:
        for table in guesses(view(state), 5):
            guessed = counted(table["hands"][:seats])
            assert (guessed[state.turn] == truth(state)[state.turn]).all()
            assert (guessed.sum(axis=0) == truth(state).sum(axis=0)).all()
            assert tuple(guessed.sum(axis=1)) == view(state).counts


def test_before_any_move_the_guesses_are_as_a_fair_shuffle():
    state = next(iter(random_game(4, 4)))
    others = np.arange(4) != state.turn
    guessed = [counted(table["hands"][:4])[others] for table in guesses(view(state), 1500)]
    shuffled = [truth(dealt_another_way(state, Random(luck)))[others] for luck in range(1500)]
    assert abs(np.mean(guessed, axis=0) - np.mean(shuffled, axis=0)).max() < 0.15
    assert abs(np.std(guessed, axis=0) - np.std(shuffled, axis=0)).max() < 0.1


def test_a_leader_who_passed_is_always_given_the_joker():
    state = after(holding("joker", "lion fox", "seal perch"), "pass")
    assert {table["hands"][0] for table in guesses(view(state), 30)} == {part("bits").LONE_JOKER}


def test_reading_the_play_puts_more_cards_in_the_right_hands():
    read = blind = 0
    for seed in range(20):
        state = middle_of(game_between([by_thumb] * 4, seed))
        for number, table in enumerate(guesses(view(state), 30)):
            read += abs(counted(table["hands"][:4]) - truth(state)).sum()
            blind += abs(truth(dealt_another_way(state, Random(number))) - truth(state)).sum()
    assert read < 0.85 * blind


def test_people_who_play_at_random_are_told_from_those_who_do_not():
    def thought_aimless(others):
        states = (middle_of(game_between([by_thumb, *[others] * 3], seed)) for seed in range(10))
        tables = (table for state in states for table in guesses(RULES.observe(state, 0), 20))
        return np.mean([table["styles"][1:4] == part("styles").AIMLESS for table in tables])

    assert thought_aimless(at_random) > 0.6
    assert thought_aimless(by_thumb) < 0.05


def test_strong_company_is_told_from_a_table_of_rules_of_thumb():
    def thought_strong(others):
        states = (middle_of(game_between([by_thumb, *[others] * 3], seed)) for seed in range(10))
        return np.mean([t["company"] == 3 for state in states for t in guesses(RULES.observe(state, 0), 20)])

    assert thought_strong(as_character(BY_SLUG["quill"])) > 0.6
    assert thought_strong(by_thumb) < 0.25


def test_two_searches_of_a_late_position_agree():
    """A guess that sticks where it began makes them differ by 10 points and more."""
    gaps = []
    for seed in range(20):
        seen = view(middle_of(game_between([as_character(BY_SLUG["quill"])] * 4, seed)))
        one, other = (part("advice").share_of_playouts(seen, Random(luck)) for luck in (1, 2))
        gaps.append(abs(one - other))
    assert np.mean(gaps) < 0.07
