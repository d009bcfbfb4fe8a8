"""Single questions that Python puts to the compiled code."""

from games.engine.search.jit import Array, entry
from games.rulesets.kentucky_discard.ai.core.layout import Terms
from games.rulesets.kentucky_discard.ai.core.nest import best_nest, score_discards
from games.rulesets.kentucky_discard.ai.core.policy import score_cards
from games.rulesets.kentucky_discard.ai.core.tricks import Table, after


@entry
def table_after(terms: Terms, table: Table, plays: Array) -> Table:
    for card in plays:
        table = after(terms, table, card)
    return table


@entry
def card_scores(
    net: Array, terms: Terms, table: Table, hand: int, buried: int, cards: int, scores: Array
) -> None:
    score_cards(net, terms, table, hand, buried, cards, scores)


@entry
def draw_nests(
    net: Array, terms: Terms, table: Table, hand: int, luck: int, scores: Array, nests: Array
) -> None:
    """Fill `nests` with the network's own choice, and then with ever wilder ones."""
    score_discards(net, terms, table, hand, scores)
    for number in range(len(nests)):
        nests[number] = best_nest(terms, hand, scores, 3 * (number / len(nests)) ** 0.5, luck + 64 * number)
