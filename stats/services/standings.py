"""Move players on the boards, and keep the ties in step. Callers hold those players' locks."""

from collections import Counter
from collections.abc import Collection, Mapping

from django.db.models import Count

from config.core.db import sql
from stats.boards import Score
from stats.models import Standing, Tie
from stats.services.transactions import with_rows

Key = tuple[str, str]
"""An account's id and a board."""

_READ = """
    SELECT account_id, board, points, games, place FROM (VALUES {rows}) wanted
    CROSS JOIN stats_standing WHERE account_id = column1 AND board = column2
"""
_WRITE = """
    INSERT INTO stats_standing (account_id, board, points, games, place) VALUES {rows}
    ON CONFLICT (account_id, board)
    DO UPDATE SET points = excluded.points, games = excluded.games, place = excluded.place RETURNING id
"""
_TIES = """
    SELECT id FROM (VALUES {rows}) wanted CROSS JOIN stats_tie tie WHERE board = column1 AND place = column2
"""
_TAKE_TIES = f"""
    DELETE FROM stats_tie WHERE id {sql.among_locked(_TIES, "FOR UPDATE OF tie")} RETURNING board, place, players
"""
_PUT_TIES = "INSERT INTO stats_tie (board, place, players) VALUES {rows} RETURNING id"


def scores_at(keys: Collection[Key]) -> dict[Key, Score]:
    return {(row[0], row[1]): Score(*row[2:]) for row in with_rows(_READ, list(keys))}


def scores_of(*account_ids: str) -> dict[Key, Score]:
    found = Standing.objects.filter(account_id__in=account_ids)
    rows = found.values_list("account_id", "board", "points", "games", "place")
    return {(row[0], row[1]): Score(*row[2:]) for row in rows}


def move(old: Mapping[Key, Score], new: Mapping[Key, Score]) -> set[str]:
    """Players leave the boards that only `old` has. Returns the boards that changed."""
    left = old.keys() - new.keys()
    for account_id in {account_id for account_id, _ in left}:
        names = [board for who, board in left if who == account_id]
        Standing.objects.filter(account_id=account_id, board__in=names).delete()
    moved = [key for key, score in new.items() if old.get(key) != score]
    with_rows(_WRITE, [(*key, *new[key]) for key in moved])
    changes = Counter((board, score.place) for (_, board), score in new.items())
    changes.subtract((board, score.place) for (_, board), score in old.items())
    add_to_ties(changes)
    return {board for _, board in [*left, *moved]}


def recount_ties(board: str) -> None:
    """The caller holds `transactions.exclusively`."""
    counted = Standing.objects.filter(board=board).values_list("board", "place").annotate(players=Count("*"))
    right, ties = sorted(counted), Tie.objects.filter(board=board)
    if right != sorted(ties.values_list("board", "place", "players")):
        ties.delete()
        with_rows(_PUT_TIES, right)


def add_to_ties(changes: Mapping[tuple[str, int], int]) -> None:
    """Strangers share ties, so none is waited for: the rows that are free are merged into a new one."""
    totals = Counter({tie: change for tie, change in changes.items() if change})
    for board, place, players in with_rows(_TAKE_TIES, list(totals)):
        totals[board, place] += players
    with_rows(_PUT_TIES, [(*tie, players) for tie, players in totals.items() if players])
