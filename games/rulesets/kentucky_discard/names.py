"""What players call the cards and colours."""

from games.engine.phrases import Phrase
from games.engine.values import Card
from games.rulesets.kentucky_discard.cards import BIRD, COLOUR, NUMBER, Colour

_COLOURS = {
    "black": Phrase("black"),
    "green": Phrase("green"),
    "red": Phrase("red"),
    "yellow": Phrase("yellow"),
}


def colour_name(colour: Colour) -> Phrase:
    return _COLOURS[colour]


def card_name(card: Card) -> Phrase:
    if card == BIRD:
        return Phrase("the Bird")
    return Phrase("%(colour)s %(number)s", colour=colour_name(COLOUR[card]), number=NUMBER[card])
