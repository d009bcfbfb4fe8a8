"""Frank's Zoo: ranks the animals, leads its lowest whole set, and beats with the lowest set that will do."""

RANKS = "mosquito sardine mouse perch hedgehog seal fox lion crocodile polar-bear elephant whale".split()  # noqa: SIM905


def choose(game):
    hand, moves = game["you"]["hand"], game["you"]["legal_moves"]
    plays = [move for move in moves if move["action"] == "play"]

    def cost(move):
        cards = move["cards"]
        rest = len(hand) - len(cards)
        strands_joker = rest == 1 and "joker" in hand and "joker" not in cards
        splits = cards.count(cards[0]) < hand.count(cards[0])
        return rest > 0, strands_joker, splits, "joker" in cards, RANKS.index(cards[0]), -len(cards)

    return min(plays, key=cost) if plays else moves[0]
