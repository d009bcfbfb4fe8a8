"""Frank's Zoo: gets rid of as many cards as it can on every turn, and tosses a coin between equal plays."""

import random


def choose(game):
    hand = game["you"]["hand"]

    def haste(move):
        cards = move.get("cards", [])
        strands_joker = len(hand) - len(cards) == 1 and "joker" in hand and "joker" not in cards
        return not strands_joker, len(cards), random.random()

    return max(game["you"]["legal_moves"], key=haste)
