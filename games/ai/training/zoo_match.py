"""The coach of the Frank's Zoo match. It has no weights of its own, so only chances and anchors are fitted."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from games.ai.arena.contest import Turn
from games.rulesets.franks_zoo_match import GAME
from games.rulesets.franks_zoo_match.ai import standing
from games.rulesets.franks_zoo_match.ai.position import Position
from games.rulesets.franks_zoo_match.state import ZooMatchOptions

OPPONENTS = ("quill",)

_FORECASTS_A_GAME, _LAYOUTS = 16, 64


def forecasts(turns: Sequence[Turn], seat: int, rng: Random) -> list[Sequence[float]]:
    """At some moments drawn at random: the deal's number, and the totals after each playout, the seat's first."""
    views = (GAME.rules.observe(turn.after, seat) for turn in rng.choices(turns[:-1], k=_FORECASTS_A_GAME))
    return [
        (view.board.deal, *np.roll(Position(view, rng).try_out([None], _LAYOUTS), -seat, axis=-1).flat)
        for view in views
    ]


def chances(forecasts: np.ndarray, constants: Mapping[str, float]) -> np.ndarray:
    deals, totals = forecasts[:, :1], forecasts[:, 1:].reshape(len(forecasts), _LAYOUTS, -1)
    means = standing.chances(totals, 0, deals, ZooMatchOptions(), constants).mean(axis=1)
    return standing.calibrated(means, constants)
