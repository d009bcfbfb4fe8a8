"""The database connection that a lane's thread keeps from one request to the next."""

from contextlib import suppress
from typing import Any

from django.db import Error

from accounts import sql

IDLE_SECONDS = 0.1
"""After this long without a request, it goes back to the pool, which checks it before its next use."""


def check(database: Any) -> None:
    """Give up a connection that has failed, or that a request left in a transaction."""
    if database.connection is not None and (database.errors_occurred or not database.autocommit):
        _close(database)


def give_back(database: Any) -> None:
    """SQLite has no pool, and opening its file costs more than a move."""
    if sql.POSTGRES:
        _close(database)
    else:
        check(database)


def _close(database: Any) -> None:
    with suppress(Error):
        database.close()
