"""What each end of a hand does to the chance of winning the match."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.engine.search.jit import Array
from games.rulesets.kentucky_discard.ai import VERSIONS
from games.rulesets.kentucky_discard.options import BID_STEP, DiscardOptions
from games.rulesets.kentucky_discard.state import DiscardView, team_of

_POINTS_MATTER = 0.04
"""Even when the match is as good as over, so that no hand is played carelessly."""


class Stakes(NamedTuple):
    """The arrays go by whether the opponents hold the bid, the bid, and the bidders' take, in fives."""

    chances: Array
    worth: Array
    """The gain in chance over a passed-out deal, stretched to about points of lead whatever the score."""
    passed_out: float
    may_win: bool
    """Whether this hand can win the match."""


def stakes_of(view: DiscardView, edge: float) -> Stakes:
    assert view.seat is not None
    team, deals_left = team_of(view.seat), view.options.deal_limit - view.board.deal
    return stakes_at(view.options, view.scores[team], view.scores[1 - team], deals_left, edge)


def match_chance(
    options: DiscardOptions,
    ours: Array,
    theirs: Array,
    deals_left: int | Array,
    edge: float,
    constants: Mapping[str, float] = VERSIONS[-1].constants,
) -> Array:
    """Between two hands, taking the lead for a random walk. A draw counts as half."""
    ahead, target = np.maximum(ours, theirs), np.inf if options.deals else options.target
    near, far = (
        np.maximum(target - total, 0) / options.deal_points for total in (ahead, np.minimum(ours, theirs))
    )
    hands = constants["last_hands"] + constants["hands_a_deal"] * near + constants["hands_behind"] * far
    hands = np.clip(hands, 0.1, np.maximum(deals_left, 1))
    # Once one good hand would end the match for either team, little is left of a lead.
    lead = (ours - theirs) / options.deal_points * np.minimum(far, 1) + edge * hands
    open_chance = 1 / (1 + np.exp(np.clip(-constants["steadiness"] * lead / np.sqrt(hands), -30, 30)))
    is_over = (ahead >= target) & (ours != theirs) | (deals_left <= 0)
    return np.where(is_over, (1 + np.sign(ours - theirs)) / 2, open_chance)


@lru_cache(maxsize=64)
def stakes_at(options: DiscardOptions, ours: int, theirs: int, deals_left: int, edge: float) -> Stakes:
    points = np.arange(0, options.deal_points + 1, BID_STEP)
    bid, take = np.meshgrid(points, points, indexing="ij")
    made = take if options.made_bid_scores == "taken" else bid
    gains = np.stack([np.where(take >= bid, made, -bid), options.deal_points - take])
    chances = match_chance(options, ours + gains, theirs + gains[::-1], deals_left, edge)
    passed_out = float(match_chance(options, np.array(ours), np.array(theirs), deals_left, edge))
    stretch = 3 * options.deal_points / max(np.ptp(chances[:, options.opening_bid // BID_STEP]), 1e-6)
    worth = stretch * (chances - passed_out) + _POINTS_MATTER * (gains - gains[::-1])
    return Stakes(chances, worth, passed_out, bool(chances.max() == 1))
