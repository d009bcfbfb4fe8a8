"""Who leads, what may be played, and who takes the trick."""

from games.engine.phrases import Phrase
from games.engine.rules import IllegalMove
from games.engine.values import Card, Cards, Seat
from games.rulesets.kentucky_discard.cards import BIRD, NUMBER, Colour, suit
from games.rulesets.kentucky_discard.names import card_name, colour_name
from games.rulesets.kentucky_discard.options import DiscardOptions
from games.rulesets.kentucky_discard.state import Played, Trick, left_of

_BIRD_RANKS = {"high": 16, "low": 4, "ten-and-a-half": 10.5}
_RANKS = {card: 15 if number == 1 else number for card, number in NUMBER.items()}


def first_leader(*, dealer: Seat, bidder: Seat, options: DiscardOptions) -> Seat:
    if options.first_lead == "bidder":
        return bidder
    return left_of(bidder if options.first_lead == "left-of-bidder" else dealer)


def rank(card: Card, options: DiscardOptions) -> float:
    """A card's height in its own colour. A 1 is above the 14."""
    return _BIRD_RANKS[options.bird] if card == BIRD else _RANKS[card]


def playable(hand: Cards, trick: Trick, trump: Colour, options: DiscardOptions) -> Cards:
    """Follow the colour led if you can. A high Bird is always allowed."""
    if not trick:
        return hand
    led = suit(trick[0][1], trump)
    following = tuple(card for card in hand if suit(card, trump) == led)
    if following and led != trump and options.bird == "high" and BIRD in hand:
        return (BIRD, *following)
    return following or hand


def winning_play(trick: Trick, trump: Colour, options: DiscardOptions) -> Played:
    """The highest trump wins; with no trump in the trick, the highest card of the colour led."""
    led = suit(trick[0][1], trump)

    def power(played: Played) -> tuple[bool, bool, float]:
        colour = suit(played[1], trump)
        return colour == trump, colour == led, rank(played[1], options)

    return max(trick, key=power)


def check_held(card: Card, hand: Cards) -> None:
    if card not in hand:
        raise IllegalMove("card-not-in-hand", Phrase("You do not hold %(card)s.", card=card_name(card)))


def check_play(cards: Cards, hand: Cards, trick: Trick, trump: Colour, options: DiscardOptions) -> None:
    if len(cards) != 1:
        raise IllegalMove("one-card-only", Phrase("You must play exactly one card."))
    check_held(cards[0], hand)
    allowed = playable(hand, trick, trump, options)
    if cards[0] in allowed:
        return
    if allowed == (BIRD,):
        why = Phrase("Trump was led and the Bird is your only trump, so you must play it.")
        raise IllegalMove("must-play-bird", why)
    led = colour_name(suit(trick[0][1], trump))
    why = Phrase("You must follow the colour led, which is %(colour)s.", colour=led)
    raise IllegalMove("must-follow-colour", why)
