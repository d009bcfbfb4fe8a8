"""Events as lines for an email."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.engine.phrases import Phrase
from games.rulesets.kentucky_discard.names import card_name, colour_name


def describe(event: Mapping[str, Any], names: Sequence[str]) -> Phrase | None:
    match event["type"]:
        case "move":
            return _move(event["move"], names[event["seat"]])
        case "dealt":
            return Phrase("%(name)s dealt.", name=names[event["dealer"]])
        case "nest-taken":
            return Phrase("%(name)s won the bid and picked up the nest.", name=names[event["seat"]])
        case "trick-won":
            name, points = names[event["seat"]], event["points"]
            return Phrase("%(name)s took the trick and %(points)s points.", name=name, points=points)
        case "passed-out":
            return Phrase("Everybody passed, so nobody scored.")
        case "hand-scored":
            return _hand_scored(event, names)
    return None


def _move(move: Mapping[str, Any], name: str) -> Phrase:
    match move["action"]:
        case "bid":
            return Phrase("%(name)s bid %(amount)s.", name=name, amount=move["amount"])
        case "name-trump":
            return Phrase("%(name)s named %(colour)s as trump.", name=name, colour=colour_name(move["trump"]))
        case "declare":
            colour = colour_name(move["trump"])
            return Phrase("%(name)s laid down the nest, with %(colour)s as trump.", name=name, colour=colour)
        case "play":
            return Phrase("%(name)s played %(card)s.", name=name, card=card_name(move["cards"][0]))
    return Phrase("%(name)s passed.", name=name)


def _hand_scored(event: Mapping[str, Any], names: Sequence[str]) -> Phrase:
    seat = event["bid"]["seat"]
    values = {
        "name": names[seat],
        "bid": event["bid"]["amount"],
        "taken": event["taken"][seat % 2],
        "ours": event["scores"][seat % 2],
        "theirs": event["scores"][1 - seat % 2],
    }
    if event["made"]:
        return Phrase(
            "%(name)s's team made its bid of %(bid)s with %(taken)s points, "
            "and has %(ours)s to the other team's %(theirs)s.",
            **values,
        )
    return Phrase(
        "%(name)s's team lost its bid of %(bid)s with only %(taken)s points, "
        "and has %(ours)s to the other team's %(theirs)s.",
        **values,
    )
