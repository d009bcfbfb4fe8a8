"""How every seat plays in a playout: by Frank's Zoo's network, and rules of thumb for what the match adds.

A seat uses no card that it could not see. The constants were tuned by playing the policy against itself.
"""

import numpy as np

from games.engine.search.dice import GUMBEL, below, roll
from games.engine.search.jit import Record, entry, inner
from games.rulesets.franks_zoo import cards
from games.rulesets.franks_zoo.ai.bits import (
    ANIMALS,
    CARDS,
    EVERY_ANIMAL,
    JOKER,
    LONE_JOKER,
    PACK,
    PASS,
    PREDATORS,
    animal_of,
    animals_in,
    first_of,
    held,
    set_of,
    size_of,
)
from games.rulesets.franks_zoo.ai.dice import luck_of_turn
from games.rulesets.franks_zoo.ai.network import score_moves
from games.rulesets.franks_zoo.ai.table import BIG, list_moves
from games.rulesets.franks_zoo_match.ai.deal import (
    HEDGEHOG,
    LION,
    NOBODY,
    list_helps,
    next_with_cards,
    resized,
)
from games.rulesets.franks_zoo_match.moves import GIFT_SIZE

# These are added to the network's scores.
_WHIM = 0.1
_A_PASS, _A_PARTNERS_SET = 0.2, 0.5
_A_POINT_TAKEN, _A_POINT_RISKED = 0.5, 0.15
# These are in turns that a hand needs to go out.
_BURDENS = np.array(
    [
        {"sardine": 1.3, "perch": 1.6, "mouse": 1.0, "fox": 1.1, "seal": 1.4, "mosquito": 0.9}.get(
            animal, 0.65
        )
        for animal in cards.ANIMALS
    ]
)
_A_CARD, _A_JOKER, _A_HELP, _A_POINT_LAID = 0.1, 1.7, 0.7, 0.7
# The network plays to be first out, so these hands are shown to it as too long to fear.
_PARTNERS_HAND, _SPARE_HAND = 6, 12


@inner
def next_move(deal: Record, table: Record, network: np.ndarray) -> int:
    if deal.to_give:
        return _gift(deal)
    if deal.asked:
        return _help(deal, table)
    count, best = list_moves(table, deal.hands[deal.turn], deal.top), 0
    if count > 1:
        weigh(deal, table, network, count)
        luck = luck_of_turn(deal)
        for place in range(count):
            table.scores[place] += _WHIM * GUMBEL[below(len(GUMBEL), roll(luck + table.moves[place]))]
            if table.scores[place] > table.scores[best]:
                best = place
    return table.moves[best] if table.moves[best] else -_request(deal)


@entry
def weigh(deal: Record, table: Record, network: np.ndarray, count: int) -> None:
    """Put a score for each of `table.moves` in `table.scores`."""
    _as_single_deal(deal, table)
    score_moves(table, network, count)
    won = deal.won[deal.turn] + (deal.turn == deal.alone) * deal.hands[NOBODY]
    for place in range(count):
        move = table.moves[place]
        if move == PASS:
            table.scores[place] += _A_PASS + _A_PARTNERS_SET * (deal.owner == deal.partners[deal.turn])
        elif deal.animals_count:
            gain = _worth(won + deal.pile + (move & CARDS)) - _worth(won)
            safety = 4 / (4 + table.dangers[animal_of(move)] // 4)
            risked = held(move, LION) + held(move, HEDGEHOG)
            table.scores[place] += _A_POINT_TAKEN * gain * safety - _A_POINT_RISKED * risked


@inner
def _as_single_deal(deal: Record, table: Record) -> None:
    """The seats that hold cards, from the mover's. The network has never seen a table of two."""
    seat, holders = deal.turn, deal.seats - deal.out
    table.turn, table.top, table.played, table.hands[0] = 0, deal.top, deal.played, deal.hands[seat]
    table.seats, table.owner, table.counts[2] = max(holders, 3), 1, _SPARE_HAND
    for place in range(holders):
        table.counts[place] = max(deal.counts[seat], _PARTNERS_HAND * (seat == deal.partners[deal.turn]))
        if seat == deal.owner:
            table.owner = place
        seat = next_with_cards(deal, seat)
    for size in range(BIG + 1):
        table.declined[2, size] = EVERY_ANIMAL * (holders == 2)


@inner
def _worth(tricks: int) -> float:
    """A first lion is half way to scoring."""
    lions = held(tricks, LION)
    return lions - (lions == 1) / 2 + (held(tricks, HEDGEHOG) > 0)


@inner
def _request(deal: Record) -> int:
    """In place of a pass, a junior shows all of the animal that the senior is likeliest to complete."""
    hand, top, senior = deal.hands[deal.turn], deal.top, deal.partners[deal.turn]
    if not (top and deal.is_junior[deal.turn] and deal.counts[senior]) or deal.owner == senior:
        return PASS
    animals = animals_in(hand) & (PREDATORS[animal_of(top)] | 1 << 4 * animal_of(top))
    best, likeliest = PASS, -np.inf
    while animals:
        animal = first_of(animals)
        animals &= animals - 1
        own, unseen = held(hand, animal), held(PACK - deal.played - hand, animal)
        missing = size_of(top) + (animal == animal_of(top)) - own
        hope = unseen - 2 * missing
        if 0 < missing <= unseen + 1 and hope > likeliest and hand - (own << 4 * animal) != LONE_JOKER:
            best, likeliest = set_of(animal, own, 0, 0), hope
    return best


@inner
def _help(deal: Record, table: Record) -> int:
    hand = deal.hands[deal.turn]
    best, lightest = PASS, _burden(hand) + _A_HELP
    for place in range(list_helps(deal, table)):
        burden = _burden(hand - (table.moves[place] & CARDS))
        if burden < lightest:
            best, lightest = table.moves[place], burden
    return best


@inner
def _gift(deal: Record) -> int:
    hand, best, lightest = deal.hands[deal.turn], 0, np.inf
    for one in range(ANIMALS):
        for other in range(one, ANIMALS):
            if held(hand, one) and held(hand, other) > (one == other):
                gift = (1 << 4 * one) + (1 << 4 * other)
                burden = _burden(hand - gift) - _A_POINT_LAID * (deal.turn == deal.alone) * _worth(gift)
                if burden < lightest:
                    best, lightest = gift, burden
    return resized(best, GIFT_SIZE)


@inner
def _burden(hand: int) -> float:
    if hand == LONE_JOKER:
        return np.inf
    burden, animals = -_A_JOKER * held(hand, JOKER), animals_in(hand)
    while animals:
        animal = first_of(animals)
        animals &= animals - 1
        burden += _BURDENS[animal] - _A_CARD * held(hand, animal)
    return burden
