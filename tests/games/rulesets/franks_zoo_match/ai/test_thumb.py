from random import Random

import pytest

from games.engine.characters import BY_SLUG, CHARACTERS, STAND_IN, STRONGEST
from games.rulesets.franks_zoo_match import GAME
from tests.games.rulesets.franks_zoo_match.positions import (
    RULES,
    after,
    late,
    move,
    setup,
    view,
)

PAIRS = [(0, 2), (3, 1)]


def choices(state, character=STAND_IN):
    return {GAME.rule_of_thumb(view(state), character, Random(seed)) for seed in range(10)}


@pytest.mark.parametrize("character", CHARACTERS, ids=lambda character: character.slug)
def test_every_character_goes_out_when_it_can_and_does_not_strand_the_joker(character):
    assert choices(late("fox*2 joker", "lion*3", "seal"), character) == {move("fox*2 joker")}


def test_it_leads_the_set_that_nobody_can_beat_before_its_last():
    assert choices(late("whale mouse", "fox", "lion", "seal"), STRONGEST) == {move("whale")}


def test_a_junior_asks_and_a_senior_helps_it_out():
    state = after(late("fox*2 perch", "lion", "perch", "lion seal*3", pairs=PAIRS), "fox*2")
    assert choices(state, STRONGEST) == {move("ask lion")}
    assert choices(after(state, "ask lion")) == {move("help lion")}


def margin(slug, other, matches):
    """By how much one seat beats the table's mean total."""
    lead = 0
    for number in range(matches):
        state, rng, own = RULES.start(setup(4, number // 4, points_to_win=10)), Random(number), number % 4
        while state.turn is not None:
            seen, name = view(state), slug if state.turn == own else other
            made = (
                GAME.rule_of_thumb(seen, BY_SLUG[name], rng) if name else rng.choice(RULES.legal_moves(seen))
            )
            state = RULES.apply(state, made)
        lead += RULES.scores(state)[own] - sum(RULES.scores(state)) / 4
    return lead / matches


def test_the_weakest_beats_random_players_and_the_strongest_beats_the_weakest():
    assert margin("pip", None, 24) > 1
    assert margin("onyx", "pip", 24) > 1
