from random import Random

import pytest

from games.engine.characters import BY_SLUG, CHARACTERS, LAST_UNTRAINED, STRONGEST
from games.rulesets.franks_zoo.ai.taste import is_big
from games.rulesets.franks_zoo_match import GAME
from games.rulesets.franks_zoo_match.ai.certainty import sure_wins
from tests.games.rulesets.franks_zoo_match.ai.compiled import searcher
from tests.games.rulesets.franks_zoo_match.positions import (
    RULES,
    after,
    late,
    legal,
    move,
    random_match,
    setup,
    view,
)

pytestmark = pytest.mark.journey

SEARCHERS = pytest.mark.parametrize(
    "character", CHARACTERS[LAST_UNTRAINED.level :], ids=lambda each: each.slug
)


def choices(state, character):
    return {searcher().choose(view(state), character, Random(seed)) for seed in range(5)}


@pytest.mark.parametrize("seats", RULES.seat_counts)
@pytest.mark.parametrize("options", [{}, {"partners": False, "mosquitoes_per_elephant_set": "any"}])
def test_every_level_makes_legal_moves_and_the_same_ones_from_the_same_seed(seats, options):
    state, number = RULES.start(setup(seats, points_to_win=12, **options)), 0
    while state.turn is not None:
        number += 1
        made, again = (searcher().choose(view(state), CHARACTERS[number % 12], Random(number)) for _ in "ab")
        assert made == again
        assert made in legal(state)
        state = RULES.apply(state, made)


def test_acorn_plays_by_rule_of_thumb():
    for number, state in enumerate(random_match(5)[0][:-1]):
        asked = view(state), LAST_UNTRAINED
        assert searcher().choose(*asked, Random(number)) == GAME.rule_of_thumb(*asked, Random(number))


@SEARCHERS
def test_no_taste_for_big_sets_comes_before_a_certain_win(character):
    state = late("lion*4 elephant*4", "mouse*3", "elephant", "seal*4", totals=(30, 21, 5, 5), taker=2)
    assert choices(state, character) <= set(sure_wins(view(state), [*legal(state)])) < legal(state)


@pytest.mark.parametrize("character", CHARACTERS[9:], ids=lambda each: each.slug)
def test_a_junior_asks_and_a_senior_helps_it_out(character):
    state = after(late("fox*2 perch", "lion", "perch", "lion seal*3", pairs=[(0, 2), (3, 1)]), "fox*2")
    assert choices(state, character) == {move("ask lion")}
    assert choices(after(state, "ask lion"), character) == {move("help lion")}


def test_every_character_that_sheds_big_sets_plays_more_of_them_than_any_that_hoards():
    states = (state for number in range(12) for state in random_match(4, number)[0][:-1])
    views = [view(state) for state in states if any(map(is_big, legal(state))) and len(view(state).hand) > 7][
        :250
    ]

    def shed(character):
        return sum(is_big(searcher().choose(seen, character, Random(n))) for n, seen in enumerate(views))

    sheds, hoards = ([shed(each) for each in CHARACTERS if each.hoarding == leaning] for leaning in (-1, 1))
    assert min(sheds) > max(hoards)


def test_the_searcher_outscores_the_rule_of_thumb():
    lead, matches = 0, 16
    for number in range(matches):
        state, rng, own = RULES.start(setup(4, number // 4)), Random(number), number % 4
        while state.turn is not None:
            if state.turn == own:
                made = searcher().choose(view(state), BY_SLUG["ember"], rng)
            else:
                made = GAME.rule_of_thumb(view(state), STRONGEST, rng)
            state = RULES.apply(state, made)
        lead += RULES.scores(state)[own] - sum(RULES.scores(state)) / 4
    assert lead / matches > 1
