"""What players call the cards and the sets."""

from games.engine.phrases import Phrase
from games.rulesets.franks_zoo.sets import AnimalSet

CARD_NAMES = {
    "sardine": Phrase("Sardine"),
    "perch": Phrase("Perch"),
    "mouse": Phrase("Mouse"),
    "hedgehog": Phrase("Hedgehog"),
    "fox": Phrase("Fox"),
    "seal": Phrase("Seal"),
    "crocodile": Phrase("Crocodile"),
    "lion": Phrase("Lion"),
    "polar-bear": Phrase("Polar bear"),
    "elephant": Phrase("Elephant"),
    "whale": Phrase("Whale"),
    "mosquito": Phrase("Mosquito"),
    "joker": Phrase("Joker"),
}

_ONE_AND_MANY = {
    "sardine": (Phrase("one sardine"), Phrase("%(count)s sardines")),
    "perch": (Phrase("one perch"), Phrase("%(count)s perch")),
    "mouse": (Phrase("one mouse"), Phrase("%(count)s mice")),
    "hedgehog": (Phrase("one hedgehog"), Phrase("%(count)s hedgehogs")),
    "fox": (Phrase("one fox"), Phrase("%(count)s foxes")),
    "seal": (Phrase("one seal"), Phrase("%(count)s seals")),
    "crocodile": (Phrase("one crocodile"), Phrase("%(count)s crocodiles")),
    "lion": (Phrase("one lion"), Phrase("%(count)s lions")),
    "polar-bear": (Phrase("one polar bear"), Phrase("%(count)s polar bears")),
    "elephant": (Phrase("one elephant"), Phrase("%(count)s elephants")),
    "whale": (Phrase("one whale"), Phrase("%(count)s whales")),
    "mosquito": (Phrase("one mosquito"), Phrase("%(count)s mosquitoes")),
}


def set_name(played: AnimalSet) -> Phrase:
    one, many = _ONE_AND_MANY[played.animal]
    return one if played.size == 1 else Phrase(many.text, count=played.size)
