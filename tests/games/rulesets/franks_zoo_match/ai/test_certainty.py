from random import Random

import pytest
from msgspec.structs import replace

from games.rulesets.franks_zoo_match.ai.certainty import sure_wins
from tests.games.rulesets.franks_zoo_match.positions import RULES, after, late, move, random_match, view

HANDS = ("whale mouse", "fox", "lion", "seal")


def sure(state):
    return sure_wins(view(state), RULES.legal_moves(view(state)))


def test_a_run_is_certain_only_if_the_match_then_ends_in_its_favour_in_every_order():
    assert sure(late(*HANDS, totals=(22, 21, 5, 5), taker=2)) == [move("whale")]
    assert sure(late(*HANDS, totals=(19, 21, 5, 5), taker=2)) == []  # Seat 1 may come second.
    assert sure(late(*HANDS, totals=(21, 17, 5, 5), taker=2)) == []  # Seat 1 may come last, short of 19.


def test_a_set_does_not_hold_if_two_partners_could_beat_it_together():
    hands, totals = ("hedgehog*2 mouse", "fox", "seal", "fox"), (30, 20, 5, 5)
    assert move("hedgehog*2") in sure(late(*hands, totals=totals, taker=2))
    assert sure(late(*hands, totals=totals, taker=2, pairs=[(0, 2), (1, 3)])) == []


def test_helping_the_junior_out_can_be_certain():
    state = late("fox*2 perch", "lion", "perch", "lion seal", pairs=[(0, 2), (3, 1)], totals=(0, 16, 0, 22))
    assert sure(after(state, "fox*2", "ask lion")) == [move("help lion")]


def dealt_another_way(state, rng):
    others = [seat for seat in range(len(state.hands)) if seat != state.turn]
    if state.board.asked:
        others.remove(state.board.asked.seat)
    pool = rng.sample(cards := "".join(state.hands[seat] for seat in others), len(cards))
    hands = {seat: "".join(sorted(pool.pop() for _ in state.hands[seat])) for seat in others}
    return replace(state, hands=tuple(hands.get(seat, hand) for seat, hand in enumerate(state.hands)))


@pytest.mark.journey
@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_a_certain_win_is_won_however_the_cards_lie_and_the_others_play(seats):
    rng = Random(0)
    claims = [
        state for number in range(20) for state in random_match(seats, number)[0][-60:-1] if sure(state)
    ]
    assert claims
    for claim in claims * 10:
        state = dealt_another_way(claim, rng)
        while state.turn is not None and state.board.deal == claim.board.deal:
            moves = sure(state) if state.turn == claim.turn else []
            state = RULES.apply(state, rng.choice(moves or RULES.legal_moves(view(state))))
        assert claim.turn in RULES.outcome(state).winners
