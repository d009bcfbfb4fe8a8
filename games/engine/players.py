"""What a game's AI offers. It is given a view, never a state; the same view and seed give the same move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from games.engine.characters import Character
from games.engine.rules import AnyRules
from games.engine.values import Move, Value

Chooser = Callable[[Any, Character, Random], Move]


class Judged(Value, frozen=True):
    """A move, and the mover's chance of winning the whole game after it, from 0 to 1."""

    move: Move
    win_chance: float


class Searcher(Protocol):
    """The compiled player. A module with these functions will do. Calls may come from several threads."""

    def warm_up(self) -> None:
        """Compile, or load from the cache, everything that the other functions use."""

    def choose(self, view: Any, character: Character, rng: Random) -> Move: ...

    def rank(self, view: Any, rng: Random, also: Move | None = None) -> Sequence[Judged]:
        """The legal moves at full strength, best first.

        With `also`, as in a review, that move is judged too, and those that cannot be better may be left out.
        """

    def win_chance(self, view: Any, rng: Random) -> float:
        """The viewer's chance of winning, whoever is on turn."""


@dataclass(frozen=True)
class GameType:
    """One entry of the catalog."""

    rules: AnyRules
    rule_of_thumb: Chooser
    """Plays in plain Python, for as long as the searcher is compiling, or for good if there is none."""
    searcher: str | None = None
    """The dotted name of a `Searcher` module. Only a name, because the web process must not load Numba."""
    win_rates: Mapping[str, float] = field(default_factory=dict, compare=False)
    """Each character's share of arena games won against Acorn, which anchors the ratings."""
    base: "GameType | None" = None
    """The game whose compiled code the searcher calls, and which is therefore loaded first."""
    ai_version: int = 1
    """Goes up whenever the characters' strength changes. A seat records it."""
    earlier_win_rates: Mapping[int, Mapping[str, float]] = field(default_factory=dict, compare=False)
    """By version, so that a game is always rated against the AI that played it."""

    def win_rates_of(self, version: int | None) -> Mapping[str, float]:
        return self.earlier_win_rates.get(version or self.ai_version, self.win_rates)
