from random import Random

import pytest
from msgspec.structs import replace

from tests.games.rulesets.franks_zoo_match.ai.compiled import searcher
from tests.games.rulesets.franks_zoo_match.positions import (
    RULES,
    after,
    late,
    legal,
    move,
    random_match,
    view,
)

pytestmark = pytest.mark.journey


@pytest.mark.parametrize("seats", [3, 4, 7])
def test_a_hint_ranks_every_legal_move_and_any_seat_has_a_chance(seats):
    states = random_match(seats)[0]
    asked = [state for state in states if state.board.asked][:3]
    giving = [state for state in states if state.board.givers][:seats:3]
    for state in [*asked, *giving, *states[:-1:60], states[-2]]:
        ranked = searcher().rank(view(state), Random(0))
        chances = [judged.win_chance for judged in ranked]
        assert {judged.move for judged in ranked} == legal(state)
        assert 1 >= chances[0] >= chances[-1] >= 0
        assert chances == sorted(chances, reverse=True)
        assert 0 <= searcher().win_chance(RULES.observe(state, 0), Random(0)) <= 1


@pytest.mark.parametrize(("total", "chance"), [(19, 1), (18, 0)])
def test_a_move_that_settles_the_match_is_given_its_true_chance(total, chance):
    state = late("fox", "", "", "lion*2", taker=2, totals=(total, 17, 0, 19))
    state = replace(state, board=replace(state.board, out=(1, 2)))
    [judged] = searcher().rank(view(state), Random(0))
    assert judged.win_chance == chance == (0 in RULES.outcome(after(state, "fox")).winners)


def test_a_lead_in_the_totals_is_a_better_chance():
    hands = ("fox seal", "lion perch", "whale mouse", "seal*2")
    behind, ahead = (late(*hands, totals=totals) for totals in [(2, 9, 9, 9), (16, 9, 9, 9)])
    low, high = (searcher().win_chance(view(state), Random(0)) for state in (behind, ahead))
    assert high > low + 0.3


def test_a_review_names_a_better_move_only_when_it_is_clearly_better():
    seen = view(late("whale mouse", "fox", "lion", "seal", taker=1, totals=(15, 16, 17, 17)))
    better, made = searcher().rank(seen, Random(0), also=move("mouse"))
    assert (better.move, made.move) == (move("whale"), move("mouse"))
    assert better.win_chance > made.win_chance + 0.05
    assert [each.move for each in searcher().rank(seen, Random(0), also=move("whale"))] == [move("whale")]


def test_a_finished_match_is_won_or_lost_and_has_no_moves():
    end = random_match(4)[0][-1]
    for seat in range(4):
        seen = RULES.observe(end, seat)
        assert searcher().win_chance(seen, Random(0)) == (seat in RULES.outcome(end).winners)
        assert searcher().rank(seen, Random(0)) == []
