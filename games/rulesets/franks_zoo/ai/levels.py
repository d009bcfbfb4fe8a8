"""What sets the characters apart. The weak ones forget cards, go by instinct and misjudge; none plays blind."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.engine.values import Play
from games.rulesets.franks_zoo import log
from games.rulesets.franks_zoo.ai.bits import pack_cards, unpack_move
from games.rulesets.franks_zoo.ai.position import Position
from games.rulesets.franks_zoo.cards import PACK, PREDATORS
from games.rulesets.franks_zoo.values import ZooView

CERTAIN_FROM = 7
"""From this level it never misses a run of sets that nobody can beat."""


class Skill(NamedTuple):
    memory: float
    """The chance of remembering a set from an earlier trick."""
    instinct: float
    """How far the urge to get rid of a weak animal, there and then, takes the place of judgement."""
    blur: float
    """The error in its judgement of each move."""
    work: int = 0
    """How much it reads the others' hands and looks ahead."""


SKILLS = {
    1: Skill(memory=0.0, instinct=0.95, blur=0.8),
    2: Skill(memory=0.15, instinct=0.85, blur=0.5),
    3: Skill(memory=0.3, instinct=0.72, blur=0.45),
    4: Skill(memory=0.45, instinct=0.55, blur=0.43),
    5: Skill(memory=0.6, instinct=0.4, blur=0.39),
    6: Skill(memory=0.7, instinct=0.26, blur=0.31),
    7: Skill(memory=0.78, instinct=0.17, blur=0.25),
    8: Skill(memory=0.88, instinct=0.11, blur=0.22),
    9: Skill(memory=1.0, instinct=0.0, blur=0.19),
    10: Skill(memory=1.0, instinct=0.0, blur=0.0),
    11: Skill(memory=1.0, instinct=0.0, blur=0.0, work=1_000_000),
    12: Skill(memory=1.0, instinct=0.0, blur=0.0, work=5_500_000),
}


def work_for(view: ZooView, skill: Skill) -> float:
    """Less in the first half of the pack: until the others have shown much, playouts add little to the network."""
    return skill.work * min(1, 2 - 2 * sum(view.counts) / len(PACK)) ** 2


def forget(position: Position, view: ZooView, skill: Skill, rng: Random) -> None:
    """A forgotten set seems to be still in somebody's hand. Whoever forgets cards forgets who passed, too."""
    position.table["declined"] = 0
    for _, cards in log.turns(view.log.rpartition(log.END_OF_TRICK)[0]):
        if cards and rng.random() >= skill.memory:
            position.table["played"] -= pack_cards(cards)


def misjudge(view: ZooView, moves: np.ndarray, scores: np.ndarray, skill: Skill, rng: Random) -> np.ndarray:
    urges = np.array([_urge(view, int(move)) for move in moves]) if skill.instinct else 0
    errors = np.array([rng.gauss(0, skill.blur) for _ in moves])
    return (1 - skill.instinct) * scores + skill.instinct * urges + errors


def _urge(view: ZooView, move: int) -> float:
    """A beginner plays whenever they can, only roughly knows what is weak, and splits sets too readily."""
    play = unpack_move(move)
    if not isinstance(play, Play):
        return -1.0
    animal = play.cards[0]
    return len(PREDATORS[animal]) / 8 - (play.cards.count(animal) < view.hand.count(animal)) / 2
