"""A player that does not search. It keeps its hand light, fights for the lead, and minds its partner.

Weaker characters forget the tricks that were taken, and misjudge their moves.
"""

from random import Random

from games.engine.characters import LAST_UNTRAINED, STRONGEST, Character
from games.engine.values import Cards, Move, Play
from games.rulesets.franks_zoo.ai.taste import is_big
from games.rulesets.franks_zoo.cards import JOKER, less, to_letters
from games.rulesets.franks_zoo.sets import AnimalSet
from games.rulesets.franks_zoo_match import score
from games.rulesets.franks_zoo_match.ai.outlook import OUT, Outlook
from games.rulesets.franks_zoo_match.choices import completions, legal_moves, together
from games.rulesets.franks_zoo_match.moves import Ask, Give, Help
from games.rulesets.franks_zoo_match.state import MatchView

# All are in turns, as a hand's burden is.
A_LEAD = 0.1
A_LAST_LEAD = 1.6
A_PARTNERS_LEAD = 1.0
A_PARTNERS_SET = 0.6
A_POINT = 0.3
A_REQUEST = 0.1
A_HABIT = 0.15
MISJUDGED_A_LEVEL = 0.09
A_LEVEL_BELOW_ACORN = 1.2
"""Each multiplies the error, since the same step in a larger error costs fewer matches."""

REMEMBERS_FROM_LEVEL = 5


def choose(view: MatchView, character: Character, rng: Random) -> Move:
    outlook = Outlook(view, remembers=character.level >= REMEMBERS_FROM_LEVEL)
    below = max(0, LAST_UNTRAINED.level - character.level)
    error = MISJUDGED_A_LEVEL * (STRONGEST.level - character.level) * A_LEVEL_BELOW_ACORN**below
    habit = A_HABIT * character.hoarding * (1 + 1.5 * below)  # It has to show through a larger error.

    def felt(move: Move) -> float:
        return cost(view, outlook, move) + habit * is_big(move) + rng.gauss(0, error)

    return min(legal_moves(view), key=felt)


def cost(view: MatchView, outlook: Outlook, move: Move) -> float:
    """The lower, the better."""
    return burden_after(view, outlook, move) - A_POINT * _points(view, outlook, move)


def burden_after(view: MatchView, outlook: Outlook, move: Move) -> float:
    """The hand's burden, less what the move does for the lead and for the partner."""
    board = view.board
    match move:
        case Give():
            return outlook.burden(less(view.hand, move.cards))
        case Play():
            return _after_playing(view, outlook, move.cards, AnimalSet(move.cards[0], len(move.cards)))
        case Help() if board.asked:
            cards = together(board.asked.cards, move.cards)
            is_out = len(board.asked.cards) == view.counts[board.asked.seat]
            gain = A_PARTNERS_SET * (1 + is_out) + A_PARTNERS_LEAD * outlook.safety(cards[0], len(cards))
            return outlook.burden(less(view.hand, move.cards)) - gain
        case Ask():
            chance, answer = _hope(view, outlook, move.cards)
            helped = max(_after_playing(view, outlook, move.cards, answer), OUT / 3)
            return chance * helped + (1 - chance) * _after_passing(view, outlook) + A_REQUEST
    return _after_passing(view, outlook)


def _after_playing(view: MatchView, outlook: Outlook, cards: Cards, played: AnimalSet) -> float:
    """The fewer sets are left, the more the lead is worth."""
    rest = less(view.hand, cards)
    sets = len(set(rest) - {JOKER})
    return outlook.burden(rest) - (outlook.safety(*played) * (A_LEAD + A_LAST_LEAD / sets) if sets else 0)


def _after_passing(view: MatchView, outlook: Outlook) -> float:
    top = view.board.top
    ours = outlook.safety(top.animal, top.count) if top and top.seat == outlook.partner else 0
    return outlook.burden(view.hand) - A_PARTNERS_LEAD * ours


def _hope(view: MatchView, outlook: Outlook, shown: Cards) -> tuple[float, AnimalSet]:
    """The likeliest answer that the senior could make of these cards, and its chance."""
    top, senior = view.board.top, outlook.partner
    assert top is not None
    assert senior is not None
    rests = completions(AnimalSet(top.animal, top.count), view.options.mosquito_limit)[shown]
    answers = {AnimalSet(together(shown, rest)[0], len(shown) + len(rest)) for rest in rests}
    return max(
        (outlook.holds(view.counts[senior], answer.animal, answer.size - len(shown)), answer)
        for answer in answers
    )


def _points(view: MatchView, outlook: Outlook, move: Move) -> float:
    """What the move may be expected to add in lions and hedgehogs."""
    board, is_alone = view.board, view.seat == view.board.alone
    if not score.animals_count(board, view.options):
        return 0
    won = board.won[outlook.seat] + (to_letters(view.given) if is_alone else "")
    if isinstance(move, Give) and is_alone:
        return _worth(to_letters(move.cards))
    if isinstance(move, Play):
        gain = _worth(won + board.pile + to_letters(move.cards)) - _worth(won)
        return gain and gain * outlook.safety(move.cards[0], len(move.cards))
    return 0


def _worth(tricks: str) -> float:
    """A first lion is half way to scoring."""
    return max(score.lion_points(tricks), (score.LION in tricks) / 2) + (score.HEDGEHOG in tricks)
