"""The `Coach` of Frank's Zoo."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random

import numpy as np

from games.ai.arena.contest import Turn
from games.ai.training.zoo import population
from games.ai.training.zoo.gradients import add_gradients
from games.ai.training.zoo.lessons import LESSON, TRIED, gather, note_choice
from games.ai.training.zoo.tables import practice_tables
from games.engine.players import Chooser
from games.engine.search.jit import Array, blank
from games.engine.search.optimiser import Adam
from games.engine.search.vectors import WIDTH
from games.engine.search.weights import Arrays, aligned
from games.rulesets.franks_zoo import GAME
from games.rulesets.franks_zoo.ai import advice, networks
from games.rulesets.franks_zoo.ai.bits import pack_set
from games.rulesets.franks_zoo.ai.player import choose
from games.rulesets.franks_zoo.ai.position import Position
from games.rulesets.franks_zoo.ai.race import shortlist
from games.rulesets.franks_zoo.ai.table import TABLE
from games.rulesets.franks_zoo.values import ZooOptions, ZooView

OPPONENTS = ("thumb", "acorn", "quill")

_RATE, _DECAY = 0.001, 0.15
_GAMES_A_STEP, _STEPS_A_GATHERING, _GATHERINGS_REMEMBERED = 400, 16, 48
_OWN_LESSONS_A_STEP, _CHOICES_A_STEP = 4096, 32
_GRAIN = 1 / 512
"""Weights are kept to a multiple of this, which plays as well and packs smaller."""
_MOVES_BETWEEN_FORECASTS = 30


def player(arrays: Arrays) -> Chooser:
    return partial(choose, weights=networks.from_arrays(arrays))


def house_rules(rng: np.random.Generator) -> ZooOptions:
    return ZooOptions(mosquitoes_per_elephant_set="any" if rng.random() < 0.8 else "one")


def lessons(turns: Sequence[Turn]) -> Array:
    found = np.zeros(len(turns), LESSON)
    for lesson, (view, move, *_) in zip(found, turns, strict=True):
        assert isinstance(view, ZooView)
        position, chosen = Position(view), pack_set(getattr(move, "cards", ()))
        moves, scores = position.first_thoughts()
        tried = dict.fromkeys([chosen, *moves[shortlist(scores)].tolist()])
        note_choice(position.table, lesson, np.array([*tried][:TRIED]))
    return found[found["tried"] > 1]


def learn(
    arrays: Arrays, lessons: Array, steps: int, rng: np.random.Generator, tick: Callable[[], object]
) -> Arrays:
    network, first, _, factors = networks.from_arrays(arrays)
    weights = network, first, population.crowd(int(rng.integers(2**32))), factors
    adam, spare, layers = Adam(network, _DECAY), blank(TABLE), np.zeros((TRIED, WIDTH), np.float32)
    memory: list[Array] = []
    for step in range(steps):
        if step % _STEPS_A_GATHERING == 0:
            games = _GAMES_A_STEP * min(_STEPS_A_GATHERING, steps - step)
            own = np.zeros(10 * games, LESSON)
            kept = gather(practice_tables(rng, games), spare, weights, own)
            memory = [*memory, own[:kept].copy()][-_GATHERINGS_REMEMBERED:]
        gradient = aligned(np.zeros_like(network))
        for source, size in (
            (memory[rng.integers(len(memory))], _OWN_LESSONS_A_STEP),
            (lessons, _CHOICES_A_STEP),
        ):
            if len(source):
                add_gradients(source, rng.integers(len(source), size=size), spare, network, layers, gradient)
        adam.step(gradient, _RATE * (1 - step / steps))
        tick()
    return arrays | {"network": np.rint(network / _GRAIN) * _GRAIN}


def forecasts(turns: Sequence[Turn], seat: int, rng: Random) -> list[Sequence[float]]:
    """The share of playouts won, at even steps. A set number from each game would favour the short ones."""
    moments = turns[rng.randrange(_MOVES_BETWEEN_FORECASTS) : -1 : _MOVES_BETWEEN_FORECASTS]
    return [(advice.share_of_playouts(GAME.rules.observe(turn.after, seat), rng),) for turn in moments]


def chances(forecasts: Array, constants: Mapping[str, float]) -> Array:
    return advice.calibrated(forecasts[:, 0], constants)
