"""What each level can do."""

from typing import NamedTuple


class Skill(NamedTuple):
    insight: float
    """How often it sees past the beginner's maxims."""
    memory: float
    """The share of the cards and voids of earlier tricks that it recalls."""
    misjudging: float = 0
    """The spread of its error about what a hand is worth, in points."""
    rounds: int = 0
    """Of sampled deals, at most, to choose a card or a nest. With none it goes by instinct."""
    bidding_rounds: int = 0
    """The same for a call."""
    second_thoughts: int = 0
    """More rounds, for calls that the first ones left close."""
    boldness: float = 4
    """What a bold character adds to a hand's worth, in points, and a careful one takes off.

    A stronger player bids higher anyway, so this is sized to keep every bold one above every careful one.
    """


LEVELS = {
    1: Skill(0.00, 0.10, misjudging=20, boldness=17),
    2: Skill(0.08, 0.35, misjudging=13),
    3: Skill(0.24, 0.55, misjudging=11),
    4: Skill(0.40, 0.70, misjudging=8),
    5: Skill(0.52, 0.80, misjudging=7, boldness=6),
    6: Skill(0.67, 0.87, misjudging=5),
    7: Skill(0.72, 0.92, misjudging=5),
    8: Skill(0.88, 0.97, misjudging=4),
    9: Skill(0.92, 1.00),
    10: Skill(1.00, 1.00),
    11: Skill(1.00, 1.00, rounds=8, bidding_rounds=3, boldness=5),
    12: Skill(1.00, 1.00, rounds=20, bidding_rounds=4, second_thoughts=16),
}

LEARNED_BIDS_FROM = 9
"""Lower levels bid by a count of the hand."""
GOOD_MANNERS_FROM = 6
"""The level of the stand-in for an absent player, whose partner did not choose it."""
CERTAIN_FROM = 7
"""From this level it takes a certain win when it has one, and works the last two tricks out."""
