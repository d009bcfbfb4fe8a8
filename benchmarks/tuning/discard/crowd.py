"""A crowd of plain players. Each is a random mix of the maxims that beginners' books give: one bit a habit."""

from benchmarks.tuning.discard.book import by_the_book
from games.rulesets.kentucky_discard.search.core.bits import count, inner, lowest
from games.rulesets.kentucky_discard.search.core.dice import roll
from games.rulesets.kentucky_discard.search.core.layout import COUNTERS, TRUMPS, above, colour_of, fives
from games.rulesets.kentucky_discard.search.core.tricks import beats, playable

(
    COUNTS, DRAWS_BLINDLY, DRAWS_LOW, PARTNER_DRAWS, LEADS_HIGH, LEADS_LONG, TRUSTS_PARTNER, GIVES_TRUMPS,
    WINS_HIGH, SAVES_TRUMPS, SAVES_BIRD, WINS_WITH_COUNTERS, DUCKS, THROWS_TRUMP_FIRST,
    VOIDS, BURIES_COUNTERS, KEEPS_COUNTERS, KEEPS_TOPS,
) = (1 << bit for bit in range(18))  # fmt: skip


@inner
def _is_top(terms, table, hand, card, habits):
    if habits & COUNTS and habits & KEEPS_TOPS:
        return terms.pack & above(card) & ~table.gone & ~hand == 0
    return count(terms.pack & above(card) & ~terms.bird) == 0


@inner
def _cheapness(card, habits):
    trump_cost = 20 if habits & THROWS_TRUMP_FIRST else 80
    return -(card & 15) - 15 * fives(1 << card) - trump_cost * (card < 16)


@inner
def _as_a_lead(terms, table, hand, card, habits):
    role, height = (table.turn - table.bidder) & 3, card & 15
    is_top = _is_top(terms, table, hand, card, habits)
    draws = role == 0 or (role == 2 and habits & (PARTNER_DRAWS | TRUSTS_PARTNER) != 0)
    if habits & COUNTS and habits & KEEPS_TOPS:
        draws = draws and terms.pack & TRUMPS & ~table.gone & ~hand != 0
    elif habits & DUCKS:
        draws = draws and count(hand & TRUMPS) > 1
    if card < 16 and draws:
        if is_top or habits & DRAWS_BLINDLY:
            return 900 + height
        if habits & DRAWS_LOW and count(hand & TRUMPS) > 2:
            return 800 + _cheapness(card, habits)
    if card >= 16 and (is_top or (habits & LEADS_HIGH and habits & DRAWS_BLINDLY and habits & WINS_HIGH)):
        return 500 + height
    length = count(hand & colour_of(card)) * (habits & LEADS_LONG != 0) * (habits & SAVES_BIRD != 0)
    return _cheapness(card, 0) + (4 if habits & VOIDS else -4) * length


@inner
def _as_a_follow(terms, table, hand, card, habits):
    is_last, height, is_trump = table.played == 3, card & 15, card < 16
    if table.played > 1 and table.winner == table.turn ^ 2:
        is_strong = _is_top(terms, table, hand, table.best, habits) or table.best < 16 <= table.led
        if is_last or is_strong or (habits & TRUSTS_PARTNER and not habits & COUNTS):
            spared = 1 << card == terms.bird or (is_trump and not (habits & GIVES_TRUMPS and habits & DUCKS))
            if habits & SAVES_BIRD or habits & SAVES_TRUMPS or not habits & GIVES_TRUMPS:
                return 20 * fives(1 << card) - height - 100 * spared - 100 * (1 << card == terms.bird)
            return 20 * fives(1 << card) - height - 10 * is_trump
        if habits & TRUSTS_PARTNER or habits & DUCKS:
            return _cheapness(card, habits)
    if not beats(card, table.best):
        return _cheapness(card, habits)
    is_wasted = table.stake == 0 and is_trump and table.led >= 16 and habits & SAVES_TRUMPS and habits & DUCKS
    if is_wasted or (1 << card == terms.bird and table.stake < 2 and habits & SAVES_BIRD):
        return _cheapness(card, habits)
    if not is_last and habits & WINS_HIGH and habits & COUNTS:
        if _is_top(terms, table, hand, card, habits) or is_trump != (table.led < 16):
            return 600 - height - 20 * is_trump
        return _cheapness(card, habits) + (0 if fives(1 << card) or not table.stake else 200 + 2 * height)
    banked = 8 * min(fives(1 << card), 2) * (1 << card != terms.bird)
    return 500 - height - 30 * is_trump + (banked if is_last and habits & WINS_WITH_COUNTERS else 0)


@inner
def plain_card(terms, table, hand, buried, habits):
    cards, best, top = playable(terms, table, hand), 0, -(10**9)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if habits >> 20 & 3 == 0:
            worth = by_the_book(table, hand, terms.pack & ~table.gone & ~hand & ~buried, card)
        elif table.played:
            worth = _as_a_follow(terms, table, hand, card, habits)
        else:
            worth = _as_a_lead(terms, table, hand, card, habits)
        worth = 4 * worth + (roll(habits + (card >> 4)) & 3)
        if worth > top:
            best, top = card, worth
    return best


@inner
def score_plain_discards(terms, hand, habits, scores):
    cards = hand
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        is_top = terms.pack & above(card) & ~(hand if habits & KEEPS_TOPS else 0) == 0
        worth = (card & 15) + 1000 * (card < 16) + 300 * is_top
        if habits & VOIDS:
            worth += 16 * count(hand & colour_of(card)) + (4 * (card >> 4) if habits & COUNTS else 0)
        if COUNTERS >> card & 1:
            if habits & KEEPS_COUNTERS:
                worth += 150
            elif habits & BURIES_COUNTERS and habits & LEADS_LONG:
                worth -= 150
        scores[card] = -worth
