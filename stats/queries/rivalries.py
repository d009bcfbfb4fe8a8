"""Read a page of head-to-head records. It is SQL, as the boards are: the ORM takes three times as long."""

from collections.abc import Sequence
from typing import Any

from accounts.names import name_key
from config.core.db import sql

Position = tuple[int, str]
"""A number of games and an opponent's id."""

TOP: Position = (2**31 - 1, "")

_MEMBER = """
    SELECT account_id FROM games_membership
    WHERE club_id = %s AND account_id = (SELECT id FROM accounts_account WHERE name_key = %s)
"""
# Subqueries, so that only a page of opponents is looked up. For a join, the planner reads the whole club.
_PAGE = """
    SELECT opponent_id, (SELECT username FROM accounts_account WHERE id = opponent_id), games, won, lost
    FROM stats_rivalry r
    WHERE account_id = %s AND club = %s AND type = %s AND games > 0
        AND games <= %s AND (games < %s OR opponent_id > %s)
        AND (
            SELECT is_active AND NOT bot FROM accounts_account WHERE id = (
                SELECT account_id FROM games_membership WHERE club_id = r.club AND account_id = opponent_id
            )
        )
    ORDER BY games DESC, opponent_id LIMIT {limit:d}
"""


def member_named(club_id: str, username: str) -> str | None:
    """Their account's id."""
    found = sql.rows(_MEMBER, [club_id, name_key(username)])
    return found[0][0] if found else None


def after(account_id: str, club_id: str, type: str, position: Position, limit: int) -> list[Sequence[Any]]:
    """Against present members, most games first: the opponent's id and name, and the games, won and lost."""
    games, opponent_id = position
    return sql.rows(_PAGE.format(limit=limit), [account_id, club_id, type, games, games, opponent_id])
