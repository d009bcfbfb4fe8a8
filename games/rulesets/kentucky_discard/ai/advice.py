"""Chances for hints and reviews. They take the two teams to be equally good."""

from random import Random

import numpy as np

from games.engine.players import Judged
from games.engine.values import Move, Pass, Play
from games.rulesets.kentucky_discard.ai import calls, cardplay, certainty, contracts, manners, race
from games.rulesets.kentucky_discard.ai.core.network import EXPERT
from games.rulesets.kentucky_discard.ai.core.playouts import LAID, UNSETTLED
from games.rulesets.kentucky_discard.ai.outlook import EVEN
from games.rulesets.kentucky_discard.ai.position import Position, Start
from games.rulesets.kentucky_discard.ai.race import Option
from games.rulesets.kentucky_discard.cards import COLOURS
from games.rulesets.kentucky_discard.choices import legal_moves
from games.rulesets.kentucky_discard.score import final_outcome
from games.rulesets.kentucky_discard.state import DiscardView

_ROUNDS_TO_RANK, _ROUNDS_FOR_A_CHANCE = 12, 4
_TOO_CLOSE_TO_CALL = 0.01
_ROUNDS_TO_CONFIRM, _CLEARLY = 12, 2.2


def rank(view: DiscardView, rng: Random, also: Move | None = None) -> list[Judged]:
    if not (legal := legal_moves(view)):
        return []
    position = Position(view, EVEN, rng)
    ranked = _ranked(position, legal, also)
    if also is None:
        return ranked
    best, made = ranked[0], next(judged for judged in ranked if judged.move == also)
    is_worse = best.win_chance - made.win_chance > _TOO_CLOSE_TO_CALL
    return ranked if is_worse and _is_clearly_better(position, best.move, also) else [made]


def _is_clearly_better(position: Position, move: Move, other: Move) -> bool:
    """On fresh deals. Those of one round are alike, so the noise is judged from round to round."""
    gains = -np.diff([_in_one_round(position, [move, other]) for _ in range(_ROUNDS_TO_CONFIRM)])
    return bool(gains.mean() > _CLEARLY * gains.std(ddof=1) / len(gains) ** 0.5)


def _in_one_round(position: Position, moves: list[Move]) -> list[float]:
    if position.view.board.phase == "bidding":
        return [verdict.chance for verdict in calls.judge(position, moves, 1).values()]
    return list(race.chances(position, [position.start_of(move) for move in moves], 1))


def _ranked(position: Position, legal: list[Move], also: Move | None) -> list[Judged]:
    view = position.view
    if view.board.phase == "bidding":
        verdicts = calls.judge(position, legal, _ROUNDS_TO_RANK)
        chances = {move: verdict.chance for move, verdict in verdicts.items()}
        if winning := certainty.winning_calls(position, legal):
            return _in_order(chances | dict.fromkeys(winning, 1.0), winning)
        return _in_order(chances, [Pass()] if manners.leaves_it_to_partner(view) else legal[:2])
    if view.board.phase == "declaring":
        return _in_order(_contracts(position, also), [])
    cards = tuple(move.cards[0] for move in legal if isinstance(move, Play))
    options = sorted(cardplay.options(position, cards, EXPERT, 1, 0), key=lambda option: -option.liking)
    expected = manners.expected_cards(view, certainty.best_cards(position, cards))
    return _in_order(_chances(position, options), [Play((card,)) for card in expected])


def win_chance(view: DiscardView, rng: Random) -> float:
    if view.turn is None:
        return float(view.seat in final_outcome(view.scores, view.options).winners)
    position = Position(view, EVEN, rng)
    if view.board.phase == "bidding":
        return calls.chance_while_waiting(position, _ROUNDS_FOR_A_CHANCE)
    return float(race.chances(position, [_as_it_stands(position)], _ROUNDS_FOR_A_CHANCE)[0])


def _as_it_stands(position: Position) -> Start:
    if position.is_declared:
        return 0, LAID, UNSETTLED
    trump = position.view.board.trump
    knows_the_hand = trump is not None and position.seat == position.table.bidder
    return COLOURS.index(trump) if trump and knows_the_hand else UNSETTLED, UNSETTLED, UNSETTLED


def _contracts(position: Position, also: Move | None) -> dict[Move, float]:
    """The best nest found for each trump."""
    options = contracts.options(position, EXPERT)
    trumps = dict.fromkeys(option.start[0] for option in options)
    rivals = ([option for option in options if option.start[0] == trump] for trump in trumps)
    moves = [*(race.winner(position, nests, _ROUNDS_TO_RANK) for nests in rivals), *filter(None, [also])]
    return _chances(position, [Option(move, position.start_of(move), 0) for move in moves])


def _chances(position: Position, options: list[Option]) -> dict[Move, float]:
    starts = list(dict.fromkeys(option.start for option in options))
    chances = race.chances(position, starts, _ROUNDS_TO_RANK).tolist()
    return {option.move: chances[starts.index(option.start)] for option in options}


def _in_order(chances: dict[Move, float], expected: list[Move]) -> list[Judged]:
    """A move that a partner would not expect comes first only if it is better by more than the noise."""
    usual = max((chances[move] for move in expected), default=1.0)
    level = {
        move: usual if 0 < chance - usual < _TOO_CLOSE_TO_CALL else chance for move, chance in chances.items()
    }
    order = sorted(level, key=lambda move: (-level[move], move not in expected))
    return [Judged(move, level[move]) for move in order]
