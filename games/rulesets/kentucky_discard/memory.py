"""What a seat can work out from the cards played so far."""

from games.engine.values import Card, Seat
from games.rulesets.kentucky_discard.cards import BIRD, COLOURS, Colour, suit
from games.rulesets.kentucky_discard.state import SEATS, DiscardView, left_of, partner_of
from games.rulesets.kentucky_discard.tricks import rank


class Memory:
    def __init__(self, view: DiscardView) -> None:
        assert view.seat is not None
        self.options, self.trump = view.options, view.board.contract[2]
        self.opponents = (left_of(view.seat), partner_of(left_of(view.seat)))
        self.voids = shown_voids(view)
        seen = {*view.hand, *view.discard, *(card for _, card in view.board.plays)}
        self.unseen: dict[Colour, list[float]] = {colour: [] for colour in COLOURS}
        for card in self.options.pack:
            if card not in seen:
                self.unseen[suit(card, self.trump)].append(rank(card, self.options))

    def is_top(self, card: Card) -> bool:
        """Whether no unseen card of its colour is higher."""
        return max(self.unseen[suit(card, self.trump)], default=0) < rank(card, self.options)

    def may_hold(self, seat: Seat, colour: Colour) -> bool:
        return bool(self.unseen[colour]) and (seat, colour) not in self.voids

    def opponents_may_hold(self, colour: Colour) -> bool:
        return any(self.may_hold(seat, colour) for seat in self.opponents)

    def threatens(self, seat: Seat, card: Card, led: Colour) -> bool:
        """Whether this seat may well beat the card: with a higher one, or with a trump if it is void."""
        colour = suit(card, self.trump)
        follows = self.may_hold(seat, led)
        if colour == led and not follows:
            return self.may_hold(seat, self.trump)
        if colour != led and follows:
            return False
        return self.may_hold(seat, colour) and not self.is_top(card)


def shown_voids(view: DiscardView) -> set[tuple[Seat, Colour]]:
    """Who has failed to follow which colour. Playing a high Bird shows nothing."""
    plays, trump = view.board.plays, view.board.contract[2]
    voids = set()
    for index, (seat, card) in enumerate(plays):
        led = suit(plays[index - index % SEATS][1], trump)
        if suit(card, trump) != led and not (card == BIRD and view.options.bird == "high"):
            voids.add((seat, led))
    return voids
