"""Scores and ranks. They are stored, so that a page of any tournament is one walk along an index."""

import zlib

from django.db import connection, transaction

from config.core import limits
from config.core.db import sql
from games.models import Tournament

_RESULTS = "FROM games_appearance WHERE tournament_id = %(id)s AND result IS NOT NULL"

# The most that somebody could get is 1 for each result that is not their own. One division of whole numbers
# makes equal shares equal floats.
_DUPLICATE = f"""
    SELECT entrant_id, COUNT(*) AS played,
        CAST(50 * SUM(halves) AS DOUBLE PRECISION) / NULLIF((SELECT COUNT(*) {_RESULTS}) - COUNT(*), 0) AS score
    FROM (
        SELECT entrant_id, RANK() OVER board + COUNT(*) OVER board - 2 AS halves
        {_RESULTS} WINDOW board AS (PARTITION BY number ORDER BY result)
    ) matched GROUP BY entrant_id
"""
_SWISS = f"SELECT entrant_id, COUNT(*) AS played, SUM(result) AS score {_RESULTS} GROUP BY entrant_id"

# One result moves everybody's share, so the database does it all: the rows never come to Python.
# A union stands for an outer join, which the planner may run as nested loops for a daily that it thinks is empty.
# An excluded entrant keeps the rank and the place 0, where no page starts.
_STORE = """
    UPDATE games_entrant AS stored
    SET score = fresh.score, played = fresh.played, rank = fresh.rank, place = fresh.place
    FROM (
        SELECT id, score, played, RANK() OVER (ORDER BY score DESC) AS rank,
            ROW_NUMBER() OVER (ORDER BY score DESC, id) AS place
        FROM (
            SELECT entrant_id AS id, MAX(played) AS played, MAX(score) AS score FROM (
                SELECT *, 0 AS listed FROM ({totals}) results UNION ALL
                SELECT id, 0, 0, 1 FROM games_entrant WHERE tournament_id = %(id)s AND NOT excluded
            ) totals GROUP BY entrant_id HAVING MAX(listed) = 1
        ) scored
    ) fresh
    WHERE stored.id = fresh.id AND (stored.score, stored.played, stored.rank, stored.place)
        <> (fresh.score, fresh.played, fresh.rank, fresh.place)
"""


def is_live(tournament: Tournament) -> bool:
    """Whether it is small enough to be scored with every result. A job scores the others now and then."""
    return tournament.is_swiss or tournament.entrant_count * tournament.length <= limits.LIVE_RESULTS


def hold(tournament: Tournament) -> None:
    """Until the commit. Take it after games and before entrants, as a game's last move does."""
    if sql.POSTGRES:
        key = zlib.crc32(f"cardpost:standings:{tournament.id}".encode())
        sql.rows("SELECT pg_advisory_xact_lock(%s::bigint)", [key])


@transaction.atomic(savepoint=False)
def score(tournament: Tournament) -> None:
    hold(tournament)
    with connection.cursor() as cursor:
        totals = _SWISS if tournament.is_swiss else _DUPLICATE
        cursor.execute(_STORE.format(totals=totals), {"id": tournament.id})


def score_if_live(tournament: Tournament) -> None:
    if is_live(tournament):
        score(tournament)
