"""Hand-written SQL for the few statements that every move runs, where the ORM alone would be over budget."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

import psycopg
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)

POSTGRES = "postgres" in settings.DATABASES[DEFAULT_DB_ALIAS]["ENGINE"]


def rows(statement: str, values: Sequence[Any]) -> list[Sequence[Any]]:
    """Run a statement that returns rows. PostgreSQL plans it once for each connection."""
    database = connections[DEFAULT_DB_ALIAS]
    if not POSTGRES:
        with database.cursor() as cursor:
            cursor.execute(statement, [_to_sqlite(value) for value in values])
            return [[_from_sqlite(value) for value in row] for row in cursor.fetchall()]
    database.ensure_connection()
    with database.wrap_database_errors:
        return psycopg.Cursor(database.connection).execute(statement, values, prepare=True).fetchall()


def _to_sqlite(value: Any) -> Any:
    return str(value.astimezone(UTC).replace(tzinfo=None)) if isinstance(value, datetime) else value


def _from_sqlite(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


class Columns(Generic[M]):
    """Some columns of a model. Instances made from them load any other field on first use, as with `only`."""

    def __init__(self, model: type[M], alias: str, names: str) -> None:
        self.model = model
        self.names = names.split()
        self.sql = ", ".join(f'{alias}."{name}"' for name in self.names)

    def __len__(self) -> int:
        return len(self.names)

    def instance(self, values: Sequence[Any]) -> M:
        """Read the first values of a row. It skips `Model.__init__`, which costs ten times as much."""
        instance = self.model.__new__(self.model)
        instance.__dict__.update(zip(self.names, values, strict=False))
        instance._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        return instance
