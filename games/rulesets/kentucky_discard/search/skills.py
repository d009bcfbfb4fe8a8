"""What each level can do, and what it takes the other players for."""

from typing import NamedTuple


class Skill(NamedTuple):
    insight: float
    """How often it sees past the beginner's maxims."""
    memory: float
    """The share of the cards and voids of earlier tricks that it recalls."""
    rounds: int
    """Of sampled deals, at most, to choose a card or a nest. With none it goes by instinct."""
    bidding_rounds: int
    misjudging: float
    """The spread of its error about what a hand will take, in points."""
    second_thoughts: int = 0
    """More rounds, for calls that the first ones left close."""


LEVELS = {
    1: Skill(0.00, 0.30, 0, 1, 12),
    2: Skill(0.12, 0.45, 0, 1, 11),
    3: Skill(0.25, 0.60, 0, 1, 10),
    4: Skill(0.38, 0.70, 0, 1, 9),
    5: Skill(0.50, 0.80, 0, 1, 8),
    6: Skill(0.62, 0.87, 0, 1, 7),
    7: Skill(0.72, 0.93, 0, 1, 6),
    8: Skill(0.80, 0.97, 0, 1, 6),
    9: Skill(0.88, 1.00, 0, 1, 5),
    10: Skill(0.96, 1.00, 0, 2, 4),
    11: Skill(1.00, 1.00, 2, 3, 2),
    12: Skill(1.00, 1.00, 16, 4, 0, second_thoughts=20),
}

GOOD_MANNERS_FROM = 6
"""The level of the stand-in for an absent player, whose partner did not choose it."""


class Outlook(NamedTuple):
    plain_partner: float
    plain_opponents: float
    """The chances, before any evidence, that they play by the beginner's maxims."""
    edge: float
    """The share of a deal's points by which the seat's team expects to outscore the other, each hand."""


CONFIDENT = Outlook(plain_partner=0.15, plain_opponents=0.75, edge=0.3)
EVEN = Outlook(plain_partner=0.2, plain_opponents=0.2, edge=0.0)
"""For the chances that a person is shown."""
