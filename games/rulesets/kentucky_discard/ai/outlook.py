"""What a seat takes the other players for."""

import math
from typing import NamedTuple

from games.rulesets.kentucky_discard.ai.bidders import bidders_at
from games.rulesets.kentucky_discard.state import DiscardView, team_of

_EDGE, _LUCK = 0.35, 0.9
"""As shares of a deal's points: what an expert team gains on a plain one each hand, and how much a hand varies."""
_PLAIN_PARTNER = 0.15
_SUREST = 0.9


class Outlook(NamedTuple):
    plain_partner: float
    plain_opponents: float
    """The chances, before any evidence from this deal, that they play by the beginner's maxims."""
    edge: float
    """The share of a deal's points by which the seat's team expects to outscore the other, each hand."""


EVEN = Outlook(plain_partner=0.2, plain_opponents=0.2, edge=0.0)
"""For the chances that a person is shown."""


def outlook_on(view: DiscardView) -> Outlook:
    """From how high the opponents have bid in this match, and how they have fared."""
    assert view.seat is not None
    team = team_of(view.seat)
    lead = (view.scores[team] - view.scores[1 - team]) / view.options.deal_points
    odds = bidders_at(view.options, view.seat, view.auctions, view.board.calls).expert_odds
    odds *= math.exp(_EDGE * (len(view.sheet) * _EDGE / 2 - lead) / _LUCK**2)
    plain = round(max(1 - _SUREST, min(1 / (1 + odds), _SUREST)), 2)
    return Outlook(_PLAIN_PARTNER, plain, _EDGE * (plain - (1 - _SUREST)))
