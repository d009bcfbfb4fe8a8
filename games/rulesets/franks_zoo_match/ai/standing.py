"""The chance of winning the match, from the totals between two deals."""

from collections.abc import Mapping

import numpy as np

from games.engine.search.jit import Array
from games.engine.values import Seat
from games.rulesets.franks_zoo_match.ai import VERSIONS
from games.rulesets.franks_zoo_match.state import MOST_DEALS, ZooMatchOptions

CONSTANTS = VERSIONS[-1].constants
_WINNERS = 1.08
"""A match has so many on average, because a tie shares the win."""


def chances(
    totals: Array,
    seat: Seat,
    deal: int | Array,
    options: ZooMatchOptions,
    constants: Mapping[str, float] = CONSTANTS,
) -> Array:
    """The seats are on the last axis of `totals`. A lead counts for more, the fewer deals are likely to be left."""
    seats, leads = totals.shape[-1], totals - totals[..., [seat]]
    to_go = options.points_to_win - np.sort(totals)[..., -2]
    a_deal = seats if options.has_partners(seats) else seats / 2
    slope = constants["a_point_ahead"] / seats / np.sqrt(0.5 + np.maximum(0.5, to_go / a_deal))
    still_open = _WINNERS / np.exp(slope[..., None] * leads).sum(axis=-1)
    is_over = (to_go <= 0) | (deal >= MOST_DEALS)
    # NumPy's exponential differs in its last bit from one processor to the next.
    return np.where(is_over, leads.max(axis=-1) == 0, still_open.clip(0.001, 0.99).round(4))
