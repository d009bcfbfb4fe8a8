"""The months that have a board, and their titles."""

from django.db.models import OuterRef, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Concat

from stats import boards, months
from stats.models import Month, Standing, Tie, Title, Upgrade


def months_with_players() -> QuerySet[Month]:
    ties = Tie.objects.filter(board=Concat(OuterRef("month"), Value(boards.leaderboard(""))))
    players = Subquery(ties.values("board").annotate(total=Sum("players")).values("total"))
    return Month.objects.annotate(players=players).filter(players__gt=0)


def titles() -> QuerySet[Title]:
    return Title.objects.filter(held=True).select_related("account")


def champions(month: str, type: str) -> list[Standing]:
    """The best of the people pool, among those who had an account before the month ended."""
    latecomers = Upgrade.objects.filter(at__gte=months.end_of(month)).values("account")
    board = Standing.objects.filter(board=boards.leaderboard(month, type, boards.PEOPLE))
    contenders = board.exclude(account__in=latecomers)
    best = contenders.order_by("place").first()
    return list(contenders.filter(place=best.place)) if best and best.points else []
