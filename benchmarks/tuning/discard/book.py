"""The best of the crowd: players who count every card and void, and go by the book."""

from games.rulesets.kentucky_discard.search.core.bits import count, highest, inner
from games.rulesets.kentucky_discard.search.core.layout import TRUMPS, above, colour_of, fives
from games.rulesets.kentucky_discard.search.core.tricks import beats


@inner
def _may_hold(table, unseen, seat, card):
    return unseen & colour_of(card) != 0 and not table.voids >> (4 * (card >> 4) + seat) & 1


@inner
def _holds(table, unseen, card):
    """Whether no opponent still to play is likely to beat the card."""
    led = table.led if table.played else card
    for step in range(1, 4 - table.played, 2):
        seat = (table.turn + step) & 3
        follows, is_ruff = _may_hold(table, unseen, seat, led), card >> 4 != led >> 4
        if not is_ruff and not follows:
            if _may_hold(table, unseen, seat, 0):
                return False
        elif not (is_ruff and follows) and _may_hold(table, unseen, seat, card) and unseen & above(card):
            return False
    return True


@inner
def by_the_book(table, hand, unseen, card):
    """How much such a player likes the card."""
    is_top, is_trump, worth, height = unseen & above(card) == 0, card < 16, fives(1 << card), card & 15
    thrift = -(20 * worth + 28 * is_trump + 16 * is_top + height)
    if not table.played:
        role, trumps = (table.turn - table.bidder) & 3, hand & TRUMPS
        is_out = _may_hold(table, unseen, table.turn ^ 1, 0) or _may_hold(table, unseen, table.turn ^ 3, 0)
        if is_trump and not role & 1 and is_out:
            if is_top and card == highest(trumps):
                return 900
            if role == 0 and count(trumps) > 2:
                return 800 + thrift
        if is_trump:
            return thrift - 200
        return 500 + worth if _holds(table, unseen, card) else thrift
    is_ours = table.played > 1 and table.winner == table.turn ^ 2
    if is_ours and _holds(table, unseen, table.best):
        return 20 * worth - 32 * is_top - height - 200 * is_trump * (1 + is_top)
    if not beats(card, table.best):
        return thrift
    if _holds(table, unseen, card) and (table.stake or not (is_trump and is_top)):
        return 800 - 100 * (is_trump and is_top) + 20 * worth - height
    return 300 + height if table.stake and not worth and not is_ours else thrift
