"""Positions written as text. `lion*3` is three lions, and `ask lion` is a move."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.rules import IllegalMove
from games.engine.values import Pass, Play, Setup
from games.rulesets.franks_zoo.cards import PACK, less, to_letters
from games.rulesets.franks_zoo_match import GAME
from games.rulesets.franks_zoo_match.moves import Ask, Give, Help
from games.rulesets.franks_zoo_match.state import (
    Board,
    MatchState,
    ZooMatchOptions,
    ZooMatchPair,
    ZooMatchSheetRow,
)
from tests.games.rulesets.franks_zoo.positions import cards

RULES = GAME.rules


def move(text):
    verb, _, rest = text.partition(" ")
    if kind := {"give": Give, "ask": Ask, "help": Help}.get(verb):
        return kind(cards(rest))
    return Pass() if text == "pass" else Play(cards(text))


def setup(seats, number=0, **options):
    return Setup(seats, ZooMatchOptions(**options), f"{number:064x}", dealer=number % seats)


def holding(*hands, pairs=(), alone=None, won=None, totals=None, ranks=None, deal=2, **options):
    """Seat 0 is to lead, after any exchange. Each pair is a senior and a junior."""
    seats = len(hands)
    zeros, in_order = (0,) * seats, tuple(range(seats))
    row = ZooMatchSheetRow(deal - 1, 0, in_order, (), None, (), *[zeros] * 7, totals or zeros)
    board = Board(
        deal=deal,
        dealer=seats - 1,
        won=tuple(to_letters(cards(text)) for text in won or [""] * seats),
        ranks=ranks or in_order,
        pairs=tuple(ZooMatchPair(*pair) for pair in pairs),
        alone=alone,
    )
    held = tuple(to_letters(cards(hand)) for hand in hands)
    state = MatchState(setup(seats, **options), board, 0, held, ("",) * seats, (row,))
    return state if deal > 1 else replace(state, board=replace(board, ranks=()), sheet=())


def late(*hands, taker=0, **fields):
    """One seat's tricks hold the rest of the pack."""
    state = holding(*hands, **fields)
    rest = to_letters(less(PACK, sum((hand(state, seat) for seat in range(len(hands))), ())))
    return replace(
        state, board=replace(state.board, won=tuple(rest * (seat == taker) for seat in range(len(hands))))
    )


def going_out(order, **fields):
    """The state after a deal of one mosquito each, in which the seats go out in this order."""
    state = holding(*["mosquito"] * len(order), **fields)
    *early, second_last, _ = order
    hands = tuple("" if seat in early else hand for seat, hand in enumerate(state.hands))
    board = replace(state.board, out=tuple(early))
    return after(replace(state, board=board, hands=hands, turn=second_last), "mosquito")


def after(state, *moves):
    for text in moves:
        assert move(text) in legal(state)
        state = RULES.apply(state, move(text))
    return state


def view(state):
    return RULES.observe(state, state.turn)


def hand(state, seat):
    return RULES.observe(state, seat).hand


def table(state):
    return RULES.table(RULES.observe(state, None))


def legal(state, kind=object):
    return {each for each in RULES.legal_moves(view(state)) if isinstance(each, kind)}


def told(state, text):
    return [each.public for each in RULES.consequences(state, move(text), after(state, text))]


def refusal(state, text):
    assert move(text) not in legal(state)
    with pytest.raises(IllegalMove) as caught:
        RULES.apply(state, move(text))
    assert caught.value.code in RULES.refusals
    return caught.value.code


@cache
def random_match(seats, number=0, **options):
    """The states of a match of random moves, and the moves between them."""
    states, moves, rng = [RULES.start(setup(seats, number, **options))], [], Random(number)
    while states[-1].turn is not None:
        moves.append(rng.choice(RULES.legal_moves(view(states[-1]))))
        states.append(RULES.apply(states[-1], moves[-1]))
    return states, moves
