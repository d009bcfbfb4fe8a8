"""What need not be left to chance: moves that win the match whatever happens, and the last two tricks."""

import numpy as np

from games.engine.search.bits import highest
from games.engine.values import Card, Cards, Move
from games.rulesets.kentucky_discard.ai.core.endgame import weigh_ends
from games.rulesets.kentucky_discard.ai.core.layout import TRUMPS, fives
from games.rulesets.kentucky_discard.ai.core.tricks import after, distinct
from games.rulesets.kentucky_discard.ai.position import Position
from games.rulesets.kentucky_discard.bids import passed_seats
from games.rulesets.kentucky_discard.moves import Bid
from games.rulesets.kentucky_discard.options import BID_STEP
from games.rulesets.kentucky_discard.state import left_of, partner_of


def winning_calls(position: Position, calls: list[Move]) -> list[Move]:
    """Those after which the match is won, however the opponents bid and the cards lie."""
    board, terms, seat = position.view.board, position.terms, position.seat
    if not position.stakes.may_win:
        return []
    assured = fives(terms, _above(position.hand & terms.free, position.unseen & terms.free))
    may_be_outbid = not {left_of(seat), partner_of(left_of(seat))} <= passed_seats(board)

    def wins(call: Move) -> bool:
        holder, amount = (seat, call.amount) if isinstance(call, Bid) else board.bid or (None, 0)
        bid = amount // BID_STEP
        higher = range(max(bid + 1, terms.lowest_bid), terms.deal_points + 1) if may_be_outbid else ()
        if holder is None:
            stands = position.stakes.passed_out == 1
        else:
            stands = _wins(position, (holder ^ seat) & 1, bid, assured)
        return stands and all(_wins(position, 1, theirs, assured) for theirs in higher)

    return list(filter(wins, calls))


def best_cards(position: Position, cards: Cards) -> Cards:
    """Those of the legal cards that nothing certain speaks against."""
    if len(position.view.hand) == len(cards) == 2:
        return _solved(position, cards)
    if not position.stakes.may_win:
        return cards
    defends, bid = position.is_defending, position.table.bid
    return tuple(card for card in cards if _wins(position, defends, bid, _assured(position, card))) or cards


def _wins(position: Position, defends: int, bid: int, assured: int) -> bool:
    """Whether the match is won if the seat's team takes at least so many fives."""
    chances = position.stakes.chances[defends, bid]
    return bool((chances[: len(chances) - assured] if defends else chances[assured:]).min() == 1)


def _above(trumps: int, unseen: int) -> int:
    return trumps & -1 << highest(unseen) + 1


def _assured(position: Position, card: Card) -> int:
    """The team's tricks, this one if nobody can take it away, and the top trumps that are still in hand."""
    place, unseen = position.places.of[card], position.unseen & TRUMPS
    table = after(position.terms, position.table, place)
    is_safe = not (table.winner ^ position.seat) & 1 and _above(1 << table.best & TRUMPS, unseen)
    tops = _above(position.hand & TRUMPS & ~(1 << place), unseen)
    taken = table.lost if position.is_defending else table.won
    return taken + (table.stake if is_safe else 0) + fives(position.terms, tops)


def _solved(position: Position, cards: Cards) -> Cards:
    """The better of the last two cards, or both if no layout tells them apart. A certain win comes first."""
    terms, table, stakes = position.terms, position.table, position.stakes
    if distinct(terms, table, position.hand, position.buried) != position.hand:
        return cards
    # Mostly one card is never the worse, and then it does not matter which layouts are likely.
    weights = np.zeros((terms.deal_points + 1,) * 2)
    if not weigh_ends(position.nets, terms, position.facts, table, position.unseen, True, weights):
        weights.fill(0)
        weigh_ends(position.nets, terms, position.evidence, table, position.unseen, False, weights)
    ends = np.nonzero(weights)
    lower, higher = sorted(cards, key=position.places.of.__getitem__)
    is_won = [stakes.chances[position.is_defending, table.bid, takes].min() == 1 for takes in ends]
    worth = stakes.worth[position.is_defending, table.bid]
    gain = (weights[ends] * (worth[ends[1]] - worth[ends[0]])).sum()
    lead = int(is_won[1]) - int(is_won[0]) or gain
    return (higher,) if lead > 0 else (lower,) if lead < 0 else cards
