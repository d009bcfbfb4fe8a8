"""A view, turned into what the compiled code works on. This is the only way that anything reaches it."""

from random import Random

import numpy as np

from games.engine.search.jit import blank
from games.rulesets.franks_zoo import log
from games.rulesets.franks_zoo.ai.bits import LONE_JOKER, PACK, pack_cards, pack_set
from games.rulesets.franks_zoo.ai.evidence import EVIDENCE, replay
from games.rulesets.franks_zoo.ai.network import score_moves
from games.rulesets.franks_zoo.ai.networks import NEWEST
from games.rulesets.franks_zoo.ai.playouts import try_moves
from games.rulesets.franks_zoo.ai.sampler import GUESS, Weights, wander
from games.rulesets.franks_zoo.ai.styles import OWN
from games.rulesets.franks_zoo.ai.table import TABLE, list_moves
from games.rulesets.franks_zoo.cards import KINDS
from games.rulesets.franks_zoo.values import ZooView

_STEPS_TO_SETTLE = 400
_GUESSES_AT_THE_COMPANY = 12


class Position:
    def __init__(self, view: ZooView, weights: Weights = NEWEST) -> None:
        assert view.seat is not None
        self._weights = weights
        self.seat, self.table, self._spare = view.seat, blank(TABLE), blank(TABLE)
        self._evidence = blank(EVIDENCE)
        table, turns = self.table, log.turns(view.log)
        table["seats"], table["mosquito_limit"] = len(view.counts), view.options.mosquito_limit
        table["turn"] = turns[0][0] if turns else view.turn
        counts = list(view.counts)
        for seat, cards in turns:
            counts[seat] += len(cards)
        table["counts"][: len(counts)] = counts
        self._history = (self._evidence, np.empty(len(turns), TABLE))
        moves = np.array([pack_set(cards) for _, cards in turns], np.int64)
        replay(table, self._evidence, moves, self._history[1])
        table["hands"] = 0
        table["hands"][self.seat], table["styles"][self.seat] = pack_cards(view.hand), OWN

    @property
    def work(self) -> int:
        return int(self.table["work"] + self._spare["work"])

    def first_thoughts(self) -> tuple[np.ndarray, np.ndarray]:
        """The viewer's moves, and the network's score for each."""
        table = self.table
        count = list_moves(table, table["hands"][self.seat], table["top"])
        score_moves(table, self._weights[0], count)
        return table["moves"][:count].copy(), table["scores"][:count].astype(float)

    def guess_hands(self, rng: Random) -> None:
        """Deal out the unseen cards, and move them about until they fit what the others have done."""
        table, guess = self.table, blank(GUESS)
        self._guess = guess
        unseen = PACK - int(table["played"] + table["hands"].sum())
        cards = [1 << 4 * kind for kind in range(len(KINDS)) for _ in range(unseen >> 4 * kind & 15)]
        holders = [
            seat for seat, count in enumerate(table["counts"]) if seat != self.seat for _ in range(count)
        ]
        if (stuck := self._left_with_the_joker()) in holders:
            table["hands"][stuck] = LONE_JOKER
            cards.remove(LONE_JOKER)
            holders.remove(stuck)
        cards = rng.sample(cards, len(holders))
        np.add.at(table["hands"], holders, cards)
        guess["viewer"], guess["unseen"], table["luck"] = self.seat, len(cards), rng.getrandbits(62)
        guess["holders"][: len(holders)] = holders
        wander(table, guess, self._history, self._weights, _STEPS_TO_SETTLE)

    def second_thoughts(self) -> np.ndarray:
        """The scores again, now that the hands have been guessed and show how strong the others are."""
        scores = []
        for _ in range(_GUESSES_AT_THE_COMPANY):
            self.try_out(np.zeros(0, np.int64), 1)
            scores.append(self.first_thoughts()[1])
        return np.mean(scores, axis=0)

    def try_out(self, moves: np.ndarray, deals: int) -> np.ndarray:
        """Whether the viewer wins: a row for each of some more deals, and a column for each move."""
        won = np.empty((deals, len(moves)), np.bool_)
        try_moves(self.table, self._spare, self._guess, self._history, self._weights, moves, won)
        return won

    def _left_with_the_joker(self) -> int | None:
        """Nobody else may pass on an empty table."""
        evidence = self._evidence
        for seat, turns in enumerate(evidence["turns"]):
            if not (evidence["tops"][seat, :turns] | evidence["moves"][seat, :turns]).all():
                return seat
        return None
