"""What a view says of the other hands: the exchange, and the moves of this trick and the last."""

from collections import Counter

import numpy as np

from games.engine.values import Card, Cards, Play, Seat
from games.rulesets.franks_zoo.cards import ANIMALS, COPIES, JOKER, KINDS, PREDATORS, from_letters
from games.rulesets.franks_zoo_match.ai.deal import HEDGEHOG, LION, NOBODY
from games.rulesets.franks_zoo_match.choices import together
from games.rulesets.franks_zoo_match.moves import Ask, Help
from games.rulesets.franks_zoo_match.state import MatchView, ZooMatchTurn

# How likely each deed is, beside the same deed by a hand that had no better choice.
_PASSING_WITH_THE_SET, _PASSING_WITH_MORE = 0.25, 0.7
_SPLITTING_A_LEAD, _SPLITTING_AN_ANSWER = 0.2, 0.45
_REFUSING = 0.25
_LAYING_POINTS = 3.0


class Evidence:
    def __init__(self, view: MatchView) -> None:
        assert view.seat is not None
        self._board = board = view.board
        self.known: list[Counter[Card]] = [Counter() for _ in range(NOBODY + 1)]
        """Cards that each hand is sure to hold."""
        self.odds = np.ones((NOBODY + 1, len(KINDS), max(COPIES.values()) + 1))
        """By seat, kind and count: how well holding so many fits what the seat did."""
        self.odds[NOBODY, HEDGEHOG, 1] = self.odds[NOBODY, LION, 2] = _LAYING_POINTS
        for trick in (board.last_trick.moves if board.last_trick else (), board.trick):
            self._follow(trick)
        if view.seat == board.alone:
            self.known[NOBODY].update(view.given)
        elif (partner := board.partner_of(view.seat)) is not None and view.counts[partner]:
            # The view does not say who played the older cards, so any of them may have been the gift.
            gone = from_letters("".join(board.won) + board.pile)
            returned = view.received if partner == board.senior_of(view.seat) else ()
            self.known[partner] |= Counter(view.given) - Counter(gone + returned)
        self.known[view.seat] = Counter(view.hand)

    def _follow(self, trick: tuple[ZooMatchTurn, ...]) -> None:
        top: Cards = ()
        owner, asker, shown = NOBODY, NOBODY, top
        for turn in trick:
            seat, move = turn.seat, turn.move
            if isinstance(move, Play):
                self._played(seat, move.cards, _SPLITTING_AN_ANSWER if top else _SPLITTING_A_LEAD)
                top, owner = move.cards, seat
            elif isinstance(move, Ask):
                self.known[seat] |= Counter(move.cards)
                self._passed(seat, top, owner)
            elif isinstance(move, Help):
                self._played(asker, shown, _SPLITTING_AN_ANSWER)
                self._played(seat, move.cards, 1)
                top, owner = together(shown, move.cards), asker
            elif shown:
                missing = len(top) + (shown[0] == top[0]) - len(shown)
                self.odds[seat, KINDS.index(shown[0]), missing:] *= _REFUSING
            elif top:
                self._passed(seat, top, owner)
            else:
                self.known[seat] = Counter([JOKER])  # Nobody else may pass on an empty table.
            asker, shown = seat, move.cards if isinstance(move, Ask) else ()

    def _played(self, seat: Seat, cards: Cards, splitting: float) -> None:
        self.known[seat] -= Counter(cards)
        odds, count = self.odds[seat, KINDS.index(cards[0])], cards.count(cards[0])
        odds[:-count] = odds[count:]
        odds[1:] *= splitting

    def _passed(self, seat: Seat, top: Cards, owner: Seat) -> None:
        """A partner's set is often left to stand, whatever one holds."""
        if owner == self._board.partner_of(seat):
            return
        for animal in (top[0], *PREDATORS[top[0]]):
            odds, size = self.odds[seat, ANIMALS.index(animal)], len(top) + (animal == top[0])
            odds[size : size + 1] *= _PASSING_WITH_THE_SET
            odds[size + 1 :] *= _PASSING_WITH_MORE
