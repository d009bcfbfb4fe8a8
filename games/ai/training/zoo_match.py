"""The coach of the Frank's Zoo match. It has no weights of its own, so only chances and anchors are fitted."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from games.ai.arena.contest import Turn
from games.rulesets.franks_zoo_match.ai import standing
from games.rulesets.franks_zoo_match.state import MatchState, ZooMatchOptions

OPPONENTS = ("quill",)


def forecasts(turns: Sequence[Turn], seat: int, rng: Random) -> list[Sequence[float]]:
    """Between deals: the deal's number, and the totals, the seat's own first."""
    end = turns[-1].after
    assert isinstance(end, MatchState)
    return [(row.deal, *row.scores[seat:], *row.scores[:seat]) for row in end.sheet[:-1]]


def chances(forecasts: np.ndarray, constants: Mapping[str, float]) -> np.ndarray:
    return standing.chances(forecasts[:, 1:], 0, forecasts[:, 0], ZooMatchOptions(), constants)
