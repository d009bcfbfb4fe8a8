"""A player's chain of rating steps in one game type."""

from accounts import sql
from stats.models import RatingStep

_STEP = sql.Columns(RatingStep, "s", "id mu sigma games")
_CHAIN = f"SELECT {_STEP.sql} FROM stats_ratingstep s WHERE account_id = %s AND type = %s"


def last(account_id: str, type: str) -> RatingStep | None:
    return _one("ORDER BY position DESC", account_id, type)


def before(account_id: str, type: str, position: str) -> RatingStep | None:
    return _one("AND position < %s ORDER BY position DESC", account_id, type, position)


def after(account_id: str, type: str, position: str) -> RatingStep | None:
    return _one("AND position > %s ORDER BY position", account_id, type, position)


def _one(choice: str, *values: str) -> RatingStep | None:
    rows = sql.rows(f"{_CHAIN} {choice} LIMIT 1", values)
    return _STEP.instance(rows[0]) if rows else None
