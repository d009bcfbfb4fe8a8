"""The `Searcher` of Kentucky Discard."""

from random import Random

from games.engine.characters import CHARACTERS, LAST_UNTRAINED, STRONGEST, Character
from games.engine.search.jit import Array
from games.engine.values import Move, Pass, Setup
from games.rulesets.kentucky_discard.ai import (
    calls,
    cardplay,
    certainty,
    contracts,
    hand_count,
    manners,
    race,
)
from games.rulesets.kentucky_discard.ai.advice import rank, win_chance
from games.rulesets.kentucky_discard.ai.core.network import EXPERT, PLAIN
from games.rulesets.kentucky_discard.ai.networks import FIRST, NEWEST
from games.rulesets.kentucky_discard.ai.outlook import EVEN, outlook_on
from games.rulesets.kentucky_discard.ai.position import Position
from games.rulesets.kentucky_discard.ai.skills import (
    CERTAIN_FROM,
    GOOD_MANNERS_FROM,
    LEARNED_BIDS_FROM,
    LEVELS,
)
from games.rulesets.kentucky_discard.choices import legal_moves, must_discard
from games.rulesets.kentucky_discard.options import DiscardOptions
from games.rulesets.kentucky_discard.rules import KentuckyDiscard
from games.rulesets.kentucky_discard.state import DiscardView
from games.rulesets.kentucky_discard.tricks import playable

__all__ = ["choose", "rank", "warm_up", "win_chance"]

_CLOSE = 12
"""In points of lead."""


def warm_up() -> None:
    """Play a deal, which reaches all the compiled code: the strongest up to the first card, and then a quick one."""
    rules, rng = KentuckyDiscard(), Random(0)
    state = rules.start(Setup(seats=4, options=DiscardOptions(all_pass="dealer-bids"), seed="00", dealer=0))
    while not state.sheet:
        character = CHARACTERS[CERTAIN_FROM - 1] if state.board.plays else STRONGEST
        state = rules.apply(state, choose(rules.observe(state, state.turn), character, rng))


def choose(view: DiscardView, character: Character, rng: Random, weights: Array = NEWEST) -> Move:
    legal, skill = legal_moves(view), LEVELS[character.level]
    if len(legal) == 1 and not must_discard(view):
        return legal[0]
    nets = weights if character.level > LAST_UNTRAINED.level else FIRST
    position = Position(view, outlook_on(view) if skill.rounds else EVEN, rng, nets)
    if view.board.phase == "bidding":
        return _call(position, legal, character)
    net = EXPERT if rng.random() < skill.insight else PLAIN
    if view.board.phase == "declaring":
        if not skill.rounds:
            return contracts.favourite(position, net)
        return race.winner(position, contracts.options(position, net), skill.rounds)
    is_solved = len(view.hand) == 2
    return race.winner(position, _cards(position, net, character), 0 if is_solved else skill.rounds)


def by_instinct(view: DiscardView, rng: Random) -> Move:
    """A bid by the count, or the expert network's own nest or card. The search is measured against this."""
    position = Position(view, EVEN, rng)
    if view.board.phase == "bidding":
        return hand_count.call(position, shift=0, insight=1)
    if view.board.phase == "declaring":
        return contracts.favourite(position, EXPERT)
    return race.winner(position, _cards(position, EXPERT, STRONGEST), rounds=0)


def _call(position: Position, legal: list[Move], character: Character) -> Move:
    if character.level >= CERTAIN_FROM and (winning := certainty.winning_calls(position, legal)):
        return winning[0]
    if character.level >= GOOD_MANNERS_FROM and manners.leaves_it_to_partner(position.view):
        return Pass()
    skill = LEVELS[character.level]
    # Seeded by the hand, so that it is misjudged in the same way all through the auction.
    error = Random(position.hand + character.level).gauss(0, skill.misjudging)
    counted = hand_count.call(position, error + skill.boldness * character.boldness, skill.insight)
    if character.level < LEARNED_BIDS_FROM:
        return counted
    # Against an opponent's bid, a careful character also wants its count's leave, and a bold one needs no more.
    if position.view.board.bid and position.is_defending:
        if character.boldness < 0 and counted == Pass():
            return counted
        if character.boldness > 0 and counted != Pass():
            legal = [call for call in legal if call != Pass()]
    worth = likings = calls.likings(position, legal)
    close = list(worth)
    for rounds in skill.bidding_rounds, skill.second_thoughts:
        if rounds and len(close) > 1:
            worth = {
                call: likings[call] + v.worth for call, v in calls.judge(position, close, rounds).items()
            }
            close = [call for call in worth if worth[call] > max(worth.values()) - _CLOSE]
    return max(worth, key=worth.__getitem__)


def _cards(position: Position, net: int, character: Character) -> list[race.Option]:
    view = position.view
    cards = playable(view.hand, view.board.trick, view.board.contract[2], view.options)
    if character.level >= CERTAIN_FROM:
        cards = certainty.best_cards(position, cards)
    if character.level >= GOOD_MANNERS_FROM:
        cards = manners.expected_cards(view, cards)
    options = cardplay.options(position, cards, net, LEVELS[character.level].memory, character.drawing)
    return list(
        {option.start: option for option in sorted(options, key=lambda option: option.liking)}.values()
    )
