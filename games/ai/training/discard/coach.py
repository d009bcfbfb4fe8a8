"""The `Coach` of Kentucky Discard."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np
from msgspec import convert

from games.ai.arena.contest import Turn
from games.ai.training.discard.auctions import practise_calls
from games.ai.training.discard.lessons import follow, practise
from games.engine.players import Chooser
from games.engine.search.jit import Array
from games.engine.search.network import ONE, OUTPUTS
from games.engine.search.optimiser import Adam
from games.engine.search.vectors import WIDTH
from games.engine.search.weights import Arrays
from games.engine.values import Play
from games.rulesets.kentucky_discard.ai import networks
from games.rulesets.kentucky_discard.ai.bidders import USUAL_STRENGTH, usual_excess
from games.rulesets.kentucky_discard.ai.core.layout import Terms
from games.rulesets.kentucky_discard.ai.core.network import CALLING, EXPERT, HAND
from games.rulesets.kentucky_discard.ai.core.tricks import Table
from games.rulesets.kentucky_discard.ai.masks import standings_of, terms_for
from games.rulesets.kentucky_discard.ai.outlook import EVEN
from games.rulesets.kentucky_discard.ai.player import choose
from games.rulesets.kentucky_discard.ai.position import Position
from games.rulesets.kentucky_discard.ai.stakes import match_chance, stakes_at
from games.rulesets.kentucky_discard.choices import legal_moves
from games.rulesets.kentucky_discard.options import BID_STEP, DiscardOptions
from games.rulesets.kentucky_discard.presets import PRESETS
from games.rulesets.kentucky_discard.state import DiscardView, team_of

OPPONENTS = ("quill",)

_RATE, _DECAY, _HEAT = 0.003, 0.02, 0.5
_TABLES_A_STEP, _DEALS_A_TABLE = 4, 64
_CHOICES_A_STEP, _A_CHOICE = 16, 10.0
"""The search's choices, and the points of margin that agreeing with one is worth."""
_MATCHES_A_STEP, _HEAT_OF_CALLS = 8, (5, 1)
"""The bidder cools as it learns: partners who settle early never find out what other calls could show."""
_GRAIN = 4
"""Weights are kept to a multiple of this, which plays as well and packs smaller."""


def player(arrays: Arrays) -> Chooser:
    return partial(choose, weights=networks.from_arrays(arrays))


def house_rules(rng: np.random.Generator) -> DiscardOptions:
    """Mostly the tournament game, and otherwise a preset or a mixture."""
    kind = rng.random()
    if kind < 0.6:
        return DiscardOptions()
    if kind < 0.85:
        return convert([*PRESETS.values()][rng.integers(len(PRESETS))].options, DiscardOptions)
    choices: dict[str, tuple[Any, ...]] = {
        "ones_high": (False, True),
        "pack": ("short", "short", "full"),
        "bird": ("high", "low", "ten-and-a-half"),
        "first_lead": ("left-of-dealer", "bidder", "left-of-bidder"),
        "counters_in_nest": (True, True, False),
        "trump_before_nest": (False, False, True),
        "last_trick_bonus": (0, 0, 20),
        "most_tricks_bonus": (0, 0, 20),
    }
    return DiscardOptions(**{name: values[rng.integers(len(values))] for name, values in choices.items()})


def lessons(turns: Sequence[Turn]) -> Array:
    """The terms, the table and the choice, for each card that was not forced."""
    rows = []
    for view, move, *_ in turns:
        assert isinstance(view, DiscardView)
        if isinstance(move, Play) and len(legal_moves(view)) > 1:
            seen = Position(view, EVEN, Random(0))
            rows.append((*seen.terms, *seen.table, seen.hand, seen.buried, seen.places.of[move.cards[0]]))
    return np.array(rows, np.int64).reshape(-1, len(Terms._fields) + len(Table._fields) + 3)


def learn(
    arrays: Arrays, lessons: Array, steps: int, rng: np.random.Generator, tick: Callable[[], object]
) -> Arrays:
    nets, spare = networks.from_arrays(arrays), np.zeros((2, 64))
    expert = (nets[EXPERT] / ONE).astype(np.float32)
    if not expert[OUTPUTS, CALLING].any():
        # The first weights have no bidder, and a layer of zeros could not learn.
        expert[HAND:] = rng.normal(0, 0.08, expert[HAND:].shape)
    exact = expert.reshape(-1, WIDTH)
    adam = Adam(exact, _DECAY)
    for step in range(steps):
        gradient = np.zeros_like(exact)
        for _ in range(_TABLES_A_STEP):
            terms, match, _ = _match(rng)
            practise(nets, exact, gradient, terms, match, _DEALS_A_TABLE, _HEAT, _luck(rng))
        heat = np.interp(step, (0, steps), _HEAT_OF_CALLS)
        for _ in range(_MATCHES_A_STEP):
            practise_calls(nets, exact, gradient, *_match(rng), _DEALS_A_TABLE, heat, _luck(rng))
        for row in rng.choice(lessons, min(_CHOICES_A_STEP, len(lessons))):
            rules, table = (part.tolist() for part in np.split(row[:-3], [len(Terms._fields)]))
            follow(nets[EXPERT], exact, gradient, Terms(*rules), Table(*table), row[-3:], _A_CHOICE, spare)
        adam.step(-gradient, _RATE * (1 - step / steps))
        nets[EXPERT] = np.rint(expert * ONE)
        tick()
    nets[EXPERT] = np.rint(expert * ONE / _GRAIN) * _GRAIN
    return {"nets": nets}


def _match(rng: np.random.Generator) -> tuple[Terms, tuple[int, float], Array]:
    """House rules and a score: the terms, the standings with a usual hand's count, and what each end is worth."""
    options = house_rules(rng)
    deals_left, target = options.deal_limit - 1, options.target
    if options.deals:
        deals_left, target = int(rng.integers(options.deals)), 2 * options.deal_points
    reached = rng.uniform(-0.3, 1, 2) * target * (rng.random() < 0.8)
    ours, theirs = (reached // BID_STEP * BID_STEP).astype(int).tolist()
    match = standings_of(options, (ours, theirs), deals_left), USUAL_STRENGTH + usual_excess(options)
    return terms_for(options), match, stakes_at(options, ours, theirs, deals_left, 0).worth


def _luck(rng: np.random.Generator) -> int:
    return int(rng.integers(2**61))


def forecasts(turns: Sequence[Turn], seat: int, rng: Random) -> list[Sequence[float]]:
    """Before each deal: the team's total, the other's, and the deals that are left."""
    views = [turn.view for turn in turns if isinstance(turn.view, DiscardView) and not turn.view.board.calls]
    team = team_of(seat)
    return [(v.scores[team], v.scores[1 - team], v.options.deal_limit - v.board.deal + 1) for v in views]


def chances(forecasts: Array, constants: Mapping[str, float]) -> Array:
    ours, theirs, deals_left = forecasts.T
    return match_chance(DiscardOptions(), ours, theirs, deals_left, 0, constants)
