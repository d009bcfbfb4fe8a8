"""The statements that every move passes through."""

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Account
from config.core.db import sql
from games.db import store
from games.models import Game, Kind, Seat


def add_games(count):
    now = timezone.now()
    games = [
        Game(state_json="x" * 1000, waiting_since=now, created_at=now, updated_at=now) for _ in range(count)
    ]
    Game.objects.bulk_create(games)
    seats = [
        Seat(game=game, number=number, kind=Kind.HUMAN, account=Account(username=name, name_key=name))
        for game in games
        for number, name in enumerate(game.id + letter for letter in "abcd")
    ]
    Account.objects.bulk_create(seat.account for seat in seats)
    Seat.objects.bulk_create(seats)
    return games


@pytest.mark.postgresql
def test_reading_a_game_is_not_planned_every_time_on_a_site_that_has_outgrown_its_statistics(db):
    cursor, tables = connection.cursor(), [model._meta.db_table for model in (Account, Game, Seat)]
    # These stand in for the real tables, whose statistics other tests share.
    for table in tables:
        cursor.execute(f"CREATE TEMPORARY TABLE {table} (LIKE {table} INCLUDING ALL)")
    add_games(40)
    cursor.execute(f"ANALYZE {', '.join(tables)}")
    for game in add_games(400)[:20]:
        assert len(sql.rows(f"{store.game_query(game.id).statement} -- afresh", [game.id])) == 4
    cursor.execute("SELECT generic_plans FROM pg_prepared_statements WHERE statement LIKE '%-- afresh'")
    # PostgreSQL plans the first five calls of any statement.
    assert cursor.fetchall() == [(15,)]
