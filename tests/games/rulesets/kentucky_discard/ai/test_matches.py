"""Whole matches. They are seeded, and the networks work in whole numbers, so the results do not vary."""

from random import Random

import pytest
from msgspec.structs import replace

from games.engine.characters import BY_SLUG, CHARACTERS, STRONGEST
from games.engine.values import Pass
from games.rulesets.kentucky_discard.options import DiscardOptions
from tests.games.rulesets.kentucky_discard.ai.matches import (
    HOUSE_RULES,
    RULES,
    WIDER_RULES,
    hand_of,
    match,
    named,
    view_of,
)
from tests.games.rulesets.kentucky_discard.positions import after, calls, start

pytestmark = pytest.mark.journey


def end_of(search, options, seed, *teams, scores=()):
    def player(view, rng):
        return search.choose(view, teams[view.seat % len(teams)], rng)

    *_, end = match(options, seed, player, scores)
    return RULES.outcome(end)


@pytest.mark.parametrize("options", [*HOUSE_RULES, *WIDER_RULES], ids=named)
@pytest.mark.parametrize("slug", ["pip", "dormouse", "tansy", "flint"])
def test_weak_bold_and_timid_tables_all_reach_the_target(search, options, slug):
    assert end_of(search, options, 0, BY_SLUG[slug]).reason == "target-reached"


@pytest.mark.parametrize("options", [*HOUSE_RULES, *WIDER_RULES], ids=named)
def test_the_strongest_finishes_a_match_under_every_house_rule(search, options):
    near = options.target - 40
    assert end_of(search, options, 0, STRONGEST, scores=(near, near)).reason == "target-reached"


@pytest.mark.parametrize("options", [DiscardOptions(target=1000), HOUSE_RULES[-1]], ids=named)
def test_bold_experts_do_not_push_each_other_into_a_match_without_end(search, options):
    assert end_of(search, options, 0, BY_SLUG["ember"]).reason == "target-reached"


def test_a_high_level_beats_a_low_one(search):
    wins = [
        0 in end_of(search, DiscardOptions(), seed, CHARACTERS[8], CHARACTERS[0]).winners
        for seed in range(100)
    ]
    assert sum(wins) >= 65


def test_it_bids_more_when_the_opponents_contract_would_win_them_the_match(search):
    def bids_at(scores):
        views = (
            replace(view_of(after(start(seed=seed), *calls("pass pass 100"))), scores=scores)
            for seed in range(30)
        )
        return sum(search.choose(view, STRONGEST, Random(0)) != Pass() for view in views)

    behind, level = bids_at((195, 190)), bids_at((0, 0))
    assert behind > level + 4


@pytest.mark.parametrize(("deals", "is_certain"), [(1, True), (5, False)])
def test_a_number_of_deals_ends_the_match_and_the_target_does_not(search, deals, is_certain):
    state = hand_of(DiscardOptions(deals=deals, target=100, all_pass="dealer-bids"), 0)[-2]
    assert (
        search.win_chance(replace(RULES.observe(state, 0), scores=(400, 0)), Random(0)) == 1
    ) == is_certain
