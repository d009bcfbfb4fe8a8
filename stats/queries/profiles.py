"""What is known of one player."""

from collections import Counter, defaultdict

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from accounts.models import Account
from stats import boards
from stats.models import RatingStep, Tally
from stats.queries import pages

Counts = defaultdict[tuple[str, str], Counter[str]]
"""By subject and game type, and then by name."""


def tallies_of(account: Account) -> defaultdict[str, Counts]:
    """By topic."""
    found: defaultdict[str, Counts] = defaultdict(lambda: defaultdict(Counter))
    for tally in Tally.objects.filter(account=account).order_by("name"):
        found[tally.topic][tally.subject, tally.type][tally.name] = tally.count
    return found


def rating_histories(account: Account) -> dict[str, list[RatingStep]]:
    """For each game type, the last step of each day with a rated game. A finer history would show private games."""
    from_the_end = Window(RowNumber(), partition_by=[F("type"), F("day")], order_by="-position")
    steps = RatingStep.objects.filter(account=account, games__gt=0).annotate(from_the_end=from_the_end)
    histories: dict[str, list[RatingStep]] = {}
    for step in steps.filter(from_the_end=1).order_by("type", "day"):
        history = histories.setdefault(step.type, [])
        if not history or step.games > history[-1].games:
            history.append(step)
    return histories


def rating_rank(account: Account, type: str) -> int | None:
    page = pages.around(boards.rating_board(type), account.username, 1)
    return page.rows[0].rank if page else None
