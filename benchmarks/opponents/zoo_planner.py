"""Frank's Zoo: counts the cards it sees played, and keeps more sets that will hold than sets that will not.

It is kept out of all tuning, and works in a way that none of the players which the AI trains against does.
"""

from collections import Counter

EATEN_BY = {
    "mosquito": "sardine mouse hedgehog",
    "sardine": "perch seal crocodile whale",
    "perch": "seal crocodile polar-bear whale",
    "mouse": "hedgehog fox seal crocodile lion polar-bear",
    "hedgehog": "fox",
    "fox": "crocodile lion polar-bear elephant",
    "seal": "polar-bear whale",
    "crocodile": "elephant",
    "lion": "elephant",
    "polar-bear": "elephant whale",
    "elephant": "mouse",
    "whale": "",
}
PACK = Counter(dict.fromkeys(EATEN_BY, 5) | {"mosquito": 4, "joker": 1})
tricks_seen = {}


def choose(game):
    hand = Counter(game["you"]["hand"])
    unseen = PACK - hand - played(game)

    def risk(animal, size):
        threats = [(hunter, size) for hunter in EATEN_BY[animal].split()] + [(animal, size + 1)]
        safe = 1.0
        for threat, needed in threats:
            safe *= 1 - min(0.95, max(0, unseen[threat] - needed + 1) / needed**1.7 * 0.6)
        return 1 - safe

    def turns_needed(move):
        cards = move.get("cards", [])
        rest = hand - Counter(cards)
        if set(rest) <= {"joker"}:
            return 99 if rest else -99
        risks = sorted(risk(animal, count) for animal, count in rest.items() if animal != "joker")
        lead_kept = 1 - risk(cards[0], len(cards)) if cards else 0
        return (
            sum(1.6 * each - 0.5 for each in risks[:-1])
            - 0.9 * lead_kept
            - 0.6 * rest["joker"]
            - 0.3 * bool(cards)
        )

    return min(game["you"]["legal_moves"], key=turns_needed)


def played(game):
    """The table shows only this trick and the last, so earlier ones are remembered."""
    table, key = game["table"], (game["id"], game["you"]["seat"])
    if any(known[0] != game["id"] for known in tricks_seen):
        tricks_seen.clear()
    tricks = tricks_seen.setdefault(key, {})
    if table["last_trick"]:
        tricks[game["version"] - len(table["trick"])] = table["last_trick"]["moves"]
    turns = [turn for trick in (*tricks.values(), table["trick"]) for turn in trick]
    return Counter(card for turn in turns for card in turn["move"].get("cards", []))
