"""Calls, as the network likes them, and as they fare when auction and hand are played out on sampled deals."""

from typing import NamedTuple

import numpy as np

from games.engine.search.jit import Array
from games.engine.values import Move
from games.rulesets.kentucky_discard.ai.core.auction import JUMP, NOBODY, amount_of, kind_of
from games.rulesets.kentucky_discard.ai.core.bidder import NO_CALL, draw_limits, finish_auctions, score_calls
from games.rulesets.kentucky_discard.ai.core.network import EXPERT
from games.rulesets.kentucky_discard.ai.core.playouts import UNSETTLED
from games.rulesets.kentucky_discard.ai.core.tricks import opening
from games.rulesets.kentucky_discard.ai.position import Position
from games.rulesets.kentucky_discard.moves import Bid
from games.rulesets.kentucky_discard.options import BID_STEP
from games.rulesets.kentucky_discard.state import PASSED, SEATS

USUAL_BID = 0.75
"""The share of the points that the play of a sampled deal takes the bid to be, if it is not yet higher."""
_LONG_JUMP = 0.6
"""In points for each five skipped beyond the first: it must be clearly better, since it misleads a partner."""
_TRUST = 1.8
"""In points, for each unit of the network's score."""


class Verdict(NamedTuple):
    worth: float
    chance: float


def likings(position: Position, calls: list[Move]) -> dict[Move, float]:
    """In points, for those of the calls that the network knows: a pass, the least bid and the one above."""
    terms, bidding, scores = position.terms, position.bidding, np.empty(JUMP + 1)
    score_calls(position.nets[EXPERT], terms, bidding, position.hand, scores)
    known = (call for call in calls if _amount(call) <= amount_of(terms, bidding, JUMP))
    return {call: _TRUST * scores[kind_of(terms, bidding, _amount(call))] for call in known}


def judge(position: Position, calls: list[Move], rounds: int) -> dict[Move, Verdict]:
    verdicts = _verdicts(position, list(map(_amount, calls)), rounds)
    jump = amount_of(position.terms, position.bidding, JUMP)
    return {
        call: Verdict(worth - _LONG_JUMP * max(0, _amount(call) - jump), chance)
        for call, (worth, chance) in zip(calls, verdicts, strict=True)
    }


def chance_while_waiting(position: Position, rounds: int) -> float:
    return _verdicts(position, [NO_CALL], rounds)[0].chance


def _amount(call: Move) -> int:
    return call.amount // BID_STEP if isinstance(call, Bid) else PASSED


def _verdicts(position: Position, amounts: list[int], rounds: int) -> list[Verdict]:
    deals = position.deals(rounds)
    ends, limits = np.empty((len(deals), len(amounts), 2), np.int64), _limits(position, deals)
    nets, terms = position.nets, position.terms
    finish_auctions(nets, terms, position.bidding, np.array(amounts), deals, limits, position.luck(), ends)
    bidders, bids = ends[..., 0], ends[..., 1]
    takes = np.take_along_axis(_takes(position, deals, bidders), bidders, axis=1)
    hand, stakes, is_played = ((bidders ^ position.seat) & 1, bids, takes), position.stakes, bidders != NOBODY
    worth = np.where(is_played, stakes.worth[hand], 0).mean(axis=0)
    chances = np.where(is_played, stakes.chances[hand], stakes.passed_out).mean(axis=0)
    return list(map(Verdict, worth.tolist(), chances.tolist()))


def _limits(position: Position, deals: Array) -> Array:
    """By deal and seat: the limit against an opponent, and over a partner."""
    limits, dice = np.empty((len(deals), SEATS), np.int64), np.random.default_rng(position.luck())
    draw_limits(position.terms, deals, position.bidders.at_most, position.luck(), limits)
    return np.stack([limits, limits * (dice.random(limits.shape) < position.bidders.raises_partner)], axis=2)


def _takes(position: Position, deals: Array, bidders: Array) -> Array:
    """By deal and seat: what the seat's team would take, wherever some call leaves it the bid."""
    takes, terms = np.zeros((len(deals), SEATS), np.int64), position.terms
    bid = max(position.table.bid, round(USUAL_BID * terms.deal_points))
    for seat in range(SEATS):
        wins = (bidders == seat).any(axis=1)
        table = opening(terms, position.view.board.dealer, seat, bid, 0)
        takes[wins, seat] = position.takes(deals[wins], table, [(UNSETTLED, UNSETTLED, UNSETTLED)])[:, 0]
    return takes
