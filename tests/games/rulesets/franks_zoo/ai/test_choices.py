from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from games.engine.characters import CHARACTERS, STRONGEST
from games.engine.values import Play
from tests.games.rulesets.franks_zoo.ai.compiled import (
    as_character,
    at_random,
    by_thumb,
    dealt_another_way,
    game_between,
    searcher,
    share_won,
)
from tests.games.rulesets.franks_zoo.positions import (
    BOXED,
    DEFAULT,
    RULES,
    after,
    holding,
    move,
    random_game,
    view,
)

pytestmark = pytest.mark.journey

EVERYBODY = pytest.mark.parametrize("character", CHARACTERS, ids=lambda character: character.slug)


def choices(state, character, tries=5):
    return {searcher().choose(view(state), character, Random(seed)) for seed in range(tries)}


@pytest.mark.parametrize("options", [DEFAULT, BOXED], ids=["any", "one"])
@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_every_character_plays_legal_games_at_every_table(seats, options):
    for first in range(0, len(CHARACTERS), seats):
        cast = [as_character(CHARACTERS[(first + seat) % len(CHARACTERS)]) for seat in range(seats)]
        assert RULES.outcome(game_between(cast, first, options)[-1]).winners


@EVERYBODY
def test_the_move_is_the_same_when_the_unseen_cards_are_dealt_another_way(character):
    for state in list(random_game(character.level))[:40:8]:
        other = dealt_another_way(state, Random(0))
        assert other.hands != state.hands
        assert choices(other, character, tries=1) == choices(state, character, tries=1)


def test_threads_that_think_at_once_do_not_disturb_each_other():
    states = list(random_game(3))[:16]
    alone = [choices(state, STRONGEST, tries=1) for state in states]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda state: choices(state, STRONGEST, tries=1), states)) == alone


@EVERYBODY
def test_nobody_misses_going_out(character):
    """Either whale would win in the end, but it is rude to play with one's food."""
    assert choices(holding("whale*5", "seal*2", "fox*2"), character) == {move("whale*5")}
    whole = "elephant mosquito*2 joker"
    assert choices(holding(whole, "seal*2", "fox*2"), character) == {move(whole)}


@EVERYBODY
def test_nobody_is_left_with_the_joker_by_choice(character):
    state = after(holding("seal perch", "whale joker", "fox*2"), "seal")
    assert choices(state, character) == {move("pass")}


@pytest.mark.parametrize("character", CHARACTERS[8:], ids=lambda character: character.slug)
def test_a_set_that_cannot_be_beaten_goes_before_the_last_weak_card(character):
    assert choices(holding("hedgehog*3 mouse", "fox", "seal", "lion"), character) <= {
        move("hedgehog*3"),
        move("hedgehog*2"),
    }


def test_a_lost_game_is_played_on_and_not_passed_away():
    """The last states of games in which level 12 sees no hope, though it could beat the set on the table."""
    hopeless = [
        state
        for seed in range(120)
        for state in game_between([by_thumb] * 4, seed)[-4:-1]
        if state.hands[state.turn].count("m") == 0
        and view(state).top
        and not RULES.is_forced(view(state))
        and not any(searcher().rank(view(state), Random(luck))[0].win_chance for luck in range(4))
    ]
    assert len(hopeless) >= 3
    assert all(isinstance(choices(state, STRONGEST, tries=1).pop(), Play) for state in hopeless)


@pytest.mark.parametrize(("others", "least"), [(at_random, 0.8), (by_thumb, 0.6)], ids=["random", "thumb"])
def test_level_12_wins_most_games_against_three_plain_players(others, least):
    assert share_won(as_character(STRONGEST), others, games=24) >= least
