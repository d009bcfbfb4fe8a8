"""Frank's Zoo: never breaks a set or spends a top animal early, until somebody is close to going out."""

STRENGTH = {"whale": 9, "elephant": 7, "crocodile": 7, "lion": 6, "hedgehog": 6, "polar-bear": 6, "seal": 4}


def choose(game):
    you, leading = game["you"], game["table"]["top"] is None
    hand, moves = you["hand"], you["legal_moves"]
    pressed = min(seat["cards"] for seat in game["seats"] if seat["seat"] != you["seat"]) <= 4

    def worth(move):
        if move["action"] == "pass":
            return -12 if pressed else 0
        cards, rest = move["cards"], list(hand)
        for card in cards:
            rest.remove(card)
        if rest in ([], ["joker"]):
            return -1000 if rest else 1000
        strength = STRENGTH.get(cards[0], 2)
        if leading and len(set(rest) - {"joker"}) == 1:
            strength = -strength  # With two sets left, the strong one may keep the lead for the other.
        early = len(hand) > 8
        return (
            6
            + len(cards)
            - strength * (1.2 if early else 0.5)
            - 8 * (cards[0] in rest)
            - 6 * ("joker" in cards)
        )

    return max(moves, key=worth)
