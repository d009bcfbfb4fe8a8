"""Hand-written SQL, for the few statements where the ORM is too slow or has no way to say it.

`python -m benchmarks.shortcuts` compares each with the plain way.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

from config.core.db.prepared import Statements

M = TypeVar("M", bound=Model)

POSTGRES = "postgres" in settings.DATABASES[DEFAULT_DB_ALIAS]["ENGINE"]
SHARED_SESSIONS = "direct" in settings.DATABASES
"""Whether a pooler may run each transaction on another connection, where nothing was prepared."""
DIRECT = "direct" if SHARED_SESSIONS else DEFAULT_DB_ALIAS
"""The alias for what needs a session of its own."""
MOST_PREPARED = 200
"""On one connection."""


def rows(statement: str, values: Sequence[Any]) -> list[Sequence[Any]]:
    """Run a statement that returns rows. PostgreSQL plans it once for each connection."""
    database = connections[DEFAULT_DB_ALIAS]
    if not POSTGRES:
        with database.cursor() as plain:
            plain.execute(statement, [_to_sqlite(value) for value in values])
            return [_from_sqlite(row) if datetime in map(type, row) else row for row in plain.fetchall()]
    if database.connection is None:
        database.ensure_connection()
    driver = database.connection
    with database.wrap_database_errors:
        if not hasattr(driver, "statements"):
            driver.statements = Statements(driver, 0 if SHARED_SESSIONS else MOST_PREPARED)
        return driver.statements.rows(statement, values)


def among_locked(select: str, lock: str) -> str:
    """Ends `WHERE id`, for rows that nobody else holds. With `IN`, PostgreSQL may select again for every row."""
    return f"= ANY(ARRAY({select} {lock} SKIP LOCKED))" if POSTGRES else f"IN ({select})"


def release_connection() -> None:
    """Before a long wait, because a worker has more threads than its pool has connections."""
    database = connections[DEFAULT_DB_ALIAS]
    if POSTGRES and not database.in_atomic_block:
        database.close()


def connection_is_wanted(database: Any) -> bool:
    """Whether another thread waits for the pool, so that a busy one should not keep its connection."""
    pool = getattr(database, "pool", None)
    return bool(pool and pool.get_stats()["requests_waiting"])


class Query:
    """A statement that may be sent along with another, which saves a round trip. Its first column is never null."""

    def __init__(self, statement: str, *values: Any) -> None:
        self.statement, self.values = statement, values
        self._found: list[Sequence[Any]] | None = None

    def rows(self) -> list[Sequence[Any]]:
        """In no set order, and perhaps with further columns at their end."""
        return rows(self.statement, self.values) if self._found is None else self._found

    def run_with(self, columns: str, source: str, values: Sequence[Any]) -> Sequence[Any] | None:
        """Run `SELECT columns FROM source` too. It has one row or none, and its columns end the row returned."""
        found = rows(_joined(self.statement, columns, source), [*self.values, *values])
        if not found:
            return None
        self._found = [] if found[0][0] is None else found
        return found[0]


@cache
def _joined(statement: str, columns: str, source: str) -> str:
    tables, _, condition = source.partition("WHERE")
    return f"SELECT x.*, {columns} FROM {tables} LEFT JOIN ({statement}) x ON true WHERE {condition}"


def _to_sqlite(value: Any) -> Any:
    return str(value.astimezone(UTC).replace(tzinfo=None)) if isinstance(value, datetime) else value


def _from_sqlite(row: Sequence[Any]) -> Sequence[Any]:
    return [value.replace(tzinfo=UTC) if type(value) is datetime else value for value in row]


class Columns(Generic[M]):
    """Some columns of a model. Instances made from them load any other field on first use, as with `only`."""

    def __init__(self, model: type[M], alias: str, names: str) -> None:
        self.model = model
        self.names = names.split()
        self.sql = ", ".join(f'{alias}."{name}"' for name in self.names)

    def __len__(self) -> int:
        return len(self.names)

    def instance(self, values: Sequence[Any]) -> M:
        """Read the first values of a row.

        A move makes ten instances, and `Model.from_db` costs five times as much. This is the only code that
        relies on how Django lays one out.
        """
        instance = self.model.__new__(self.model)
        instance.__dict__.update(zip(self.names, values, strict=False))
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        return instance
