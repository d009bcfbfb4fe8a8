"""The chances behind hints and reviews."""

from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from games.engine.characters import BY_SLUG
from games.rulesets.kentucky_discard.moves import Bid, Declare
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
from tests.games.rulesets.kentucky_discard.positions import declaring, run, start

pytestmark = pytest.mark.journey


@pytest.mark.parametrize("options", [*HOUSE_RULES, *WIDER_RULES], ids=named)
def test_every_legal_move_is_ranked_best_first_and_every_seat_has_a_chance(search, options):
    states = hand_of(options, 0)[:-1]
    for number, state in enumerate(states):
        if number % 9 and state.board.phase != "declaring":
            continue
        ranked, legal = search.rank(view_of(state), Random(0)), RULES.legal_moves(view_of(state))
        chances = [judged.win_chance for judged in ranked]
        assert chances == sorted(chances, reverse=True)
        assert len({judged.move for judged in ranked}) == len(legal)
        assert all(RULES.apply(state, judged.move) for judged in ranked)
        chances += [search.win_chance(RULES.observe(state, seat), Random(0)) for seat in range(4)]
        assert all(0 <= chance <= 1 for chance in chances)


def test_a_seat_that_is_not_on_turn_has_no_moves_to_rank(search):
    assert search.rank(RULES.observe(start(), 1), Random(0)) == []


def test_a_nest_of_the_best_trumps_is_judged_when_asked_for_and_found_costly(search):
    blunder = Declare("green", ("bird", *run("green", 11)))
    state = declaring()
    ranked = search.rank(view_of(replace(state, scores=(200, 200))), Random(0), also=blunder)
    assert ranked[0].move.trump == "green"
    assert (
        ranked[0].win_chance > next(judged.win_chance for judged in ranked if judged.move == blunder) + 0.05
    )


def test_a_review_names_a_better_move_only_if_other_deals_bear_it_out(search):
    named_moves = spared = 0
    for state in (state for number in range(3) for state in hand_of(DiscardOptions(), number)[:-1]):
        view = view_of(state)
        made = RULES.legal_moves(view)[-1 if state.board.phase == "playing" else 0]
        better = search.rank(view, Random(0), also=made)[0].move
        if state.board.phase != "declaring":
            again = {judged.move: judged.win_chance for judged in search.rank(view, Random(1))}
            assert again[better] >= again[made]
            named_moves += better != made
            spared += better == made and max(again.values()) > again[made]
    assert min(named_moves, spared) > 3


def test_the_highest_bid_on_an_ordinary_hand_is_found_costly(search):
    chances = {judged.move: judged.win_chance for judged in search.rank(view_of(start()), Random(0))}
    assert chances[Bid(120)] < max(chances.values()) - 0.1


def test_the_chance_follows_the_score(search):
    view = view_of(start())
    behind, level, ahead = (
        search.win_chance(replace(view, scores=s), Random(0)) for s in [(0, 250), (0, 0), (250, 0)]
    )
    assert behind < 0.2 < level < 0.8 < ahead


def test_favourites_win_about_as_often_as_they_are_said_to(search):
    said, happened = [], []
    for seed in range(120):
        # Leads hold better between careful players than between bold ones.
        who = BY_SLUG["quill" if seed % 2 else "ember"]
        states = list(
            match(DiscardOptions(target=200), seed, lambda view, rng, who=who: search.choose(view, who, rng))
        )
        has_won = 0 in RULES.outcome(states[-1]).winners
        assert search.win_chance(RULES.observe(states[-1], 0), Random(0)) == has_won
        for state in states[seed % 40 : -1 : 40]:
            chance = search.win_chance(RULES.observe(state, 0), Random(0))
            said.append(max(chance, 1 - chance))
            happened.append(has_won == (chance > 0.5))
    assert mean(said) > 0.65
    assert mean(happened) == pytest.approx(mean(said), abs=0.07)
