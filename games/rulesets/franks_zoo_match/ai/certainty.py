"""Wins that no lie of the cards can stop: going out, at once or after sets that nobody can beat, far enough ahead."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations

from games.engine.values import Cards, Move, Play, Seat
from games.rulesets.franks_zoo.cards import PACK, from_letters, less, to_letters
from games.rulesets.franks_zoo.sets import AnimalSet, plays_from
from games.rulesets.franks_zoo_match import score
from games.rulesets.franks_zoo_match.choices import together
from games.rulesets.franks_zoo_match.moves import Help
from games.rulesets.franks_zoo_match.state import MatchView

_SCORING = score.LION + score.HEDGEHOG


def sure_wins(view: MatchView, moves: Sequence[Move]) -> list[Move]:
    """Those after which the viewer can win the match in this deal, whatever anybody else does."""
    board, seat, limit = view.board, view.seat, view.options.mosquito_limit
    assert seat is not None
    laid = view.given if seat == board.alone else ()
    unseen = less(PACK, view.hand + laid + from_letters("".join(board.won) + board.pile))

    @cache
    def settles(out: tuple[Seat, ...], owner: Seat, taken: str, loose: str) -> bool:
        won = list(board.won)
        won[owner] += taken
        won[seat] += to_letters(laid)
        return _wins_every_ending(view, out, owner, won, loose + to_letters(unseen))

    @cache
    def holds(top: AnimalSet) -> bool:
        """A junior and a senior can answer with both their hands."""
        counts = [count * (other != seat) for other, count in enumerate(view.counts)]
        longest = max(counts + [counts[pair.senior] + counts[pair.junior] for pair in board.pairs])
        return all(len(answer.cards) > longest for answer in plays_from(unseen, top, limit))

    def ends(out: tuple[Seat, ...], owner: Seat, taken: str, pile: str, cards: Cards, kept: Cards) -> bool:
        if len(out) >= len(view.counts) - 1 or holds(AnimalSet(cards[0], len(cards))):
            return settles(out, owner, _scoring(taken + pile + to_letters(cards)), _scoring(to_letters(kept)))
        return settles(out, owner, taken, _scoring(pile + to_letters(cards + kept)))

    @cache
    def runs_out(hand: Cards, cards: Cards, taken: str, pile: str) -> bool:
        if not (rest := less(hand, cards)):
            return ends((*board.out, seat), seat, taken, pile, cards, ())
        taken = _scoring(taken + pile + to_letters(cards))
        return holds(AnimalSet(cards[0], len(cards))) and any(
            runs_out(rest, lead.cards, taken, "") for lead in plays_from(rest, None, limit)
        )

    def wins(move: Move) -> bool:
        if isinstance(move, Help) and board.asked:
            junior, shown, rest = board.asked.seat, board.asked.cards, less(view.hand, move.cards)
            gone = (junior,) * (len(shown) == view.counts[junior]) + (seat,) * (not rest)
            cards = together(shown, move.cards)
            return bool(gone) and ends(board.out + gone, junior, "", board.pile, cards, rest)
        return could_run and isinstance(move, Play) and runs_out(view.hand, move.cards, "", board.pile)

    # Most positions fail even with every card of the hand in its own tricks, which saves looking for a run.
    could_run = settles((*board.out, seat), seat, board.pile + to_letters(view.hand), "")
    return [*filter(wins, moves)]


def _scoring(cards: str) -> str:
    return "".join(sorted(filter(_SCORING.__contains__, cards)))


def _wins_every_ending(
    view: MatchView, out: tuple[Seat, ...], owner: Seat, won: list[str], loose: str
) -> bool:
    """In every order of the rest, with the `loose` cards wherever they would do the viewer most harm."""
    board, seats = view.board, range(len(won))
    holders = [seat for seat in seats if seat not in out]
    counted, totals = score.animals_count(board, view.options), score.totals(view.sheet, len(won))

    def total(seat: Seat, tricks: str) -> int:
        animals = score.lion_points(tricks) + score.hedgehog_points(tricks)
        return totals[seat] + score.ALONE_POINTS * (seat == board.alone) + counted * animals

    least = [total(seat, won[seat]) for seat in seats]
    most = [
        total(seat, won[seat] + loose)
        if seat in (board.alone, owner) or (seat in holders and len(holders) > 1)
        else least[seat]
        for seat in seats
    ]

    def wins(order: tuple[Seat, ...]) -> bool:
        places = score.place_points(order)
        gains = [
            places[seat] + (0 if (other := board.partner_of(seat)) is None else places[other])
            for seat in seats
        ]
        lowest = [least[seat] + gains[seat] for seat in seats]
        if counted and holders:
            lowest[order[-1]] -= min(loose.count(score.LION), view.counts[order[-1]])
        highest = max(most[seat] + gains[seat] for seat in seats if seat != view.seat)
        assert view.seat is not None
        return lowest[view.seat] >= highest and bool(score.outcome(tuple(lowest), board.deal, view.options))

    return all(wins(out + rest) for rest in permutations(holders))
