"""Read and write a game in one statement each.

Every move passes through here, and through the ORM either would cost more than all the rest of the move.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from operator import attrgetter, itemgetter
from typing import Any

import msgspec
from django.db import connection, transaction

from accounts.models import Account
from config.core.db import sql
from config.core.jobs.leases import WORKER_LOST
from games.db import feeds, notices
from games.db.events import Entry
from games.models import Game, Seat, deadlines

CHANNEL = "cardpost_games"
LARGEST_NOTICE = 7900
"""PostgreSQL takes 8,000 bytes."""


class Written(msgspec.Struct, array_like=True):
    """The columns that `write` stores."""

    state_json: str
    state_format: int
    version: int
    seq: int
    turn: int | None
    waiting_since: datetime
    grace_seconds: int
    reminded_at: datetime | None
    wake_at: datetime | None
    failures: int
    updated_at: datetime


_WRITTEN = Written.__struct_fields__
WRITTEN = frozenset(_WRITTEN)
_GAME = sql.Columns(
    Game,
    "g",
    f"""id type status visibility options_json seconds_per_turn practice secret host result_json revision
    name club_id fill_at rematch_id end_seq voided created_at ended_at tournament_id board sealed
    {" ".join(_WRITTEN)}""",
)
_SEAT = sql.Columns(
    Seat,
    "s",
    """id number kind account_id character ai_version cut stand_in left timeouts hinted rated outcome outsider
    stand_in_moves email_on_turn count_in_stats show_rules auto_play_forced""",
)
_PERSON = sql.Columns(
    Account, "a", "id username guest bot deleted_at away_until away_note has_feed has_webhooks has_devices"
)
_PERSON_AT, _GAME_AT = len(_SEAT), len(_SEAT) + len(_PERSON)

# The game's own columns come once, beside its first seat, instead of with every seat.
# The subquery hides the id from PostgreSQL, which on a young site would otherwise plan the read at every move.
_READ = f"""
    SELECT {_SEAT.sql}, {_PERSON.sql}, {_GAME.sql}
    FROM games_seat s
    LEFT JOIN accounts_account a ON a.id = s.account_id
    LEFT JOIN games_game g ON g.id = s.game_id AND s.number = 0
    WHERE s.game_id = (SELECT %s)
"""

_UPDATE = f"""
    UPDATE games_game SET {", ".join(f"{name} = %s" for name in _WRITTEN)}, revision = revision + 1
    WHERE id = %s AND revision = %s RETURNING id
"""
_INSERT = f"INSERT INTO games_event (game_id, {', '.join(Entry._fields)})"
_STORE = f"""
    WITH changed AS ({_UPDATE}), told AS (
        {_INSERT} SELECT id, (e->>0)::int, (e->>1)::int, (e->>2)::int, e->>3, e->>4, e->>5
        FROM changed, jsonb_array_elements(%s::jsonb) e
    )
"""
_WRITE_ON_POSTGRES = f"{_STORE} SELECT id FROM changed"
_WRITE_WITH_UPDATES = f"{_STORE}, {feeds.APPEND_ON_POSTGRES} SELECT notice FROM appended"
_INSERT_ON_SQLITE = f"""
    {_INSERT} SELECT %s, {", ".join(f"json_extract(value, '$[{n}]')" for n in range(len(Entry._fields)))}
    FROM json_each(%s)
"""
# This need not be flushed to the disk: were it lost in a crash, an attempt would go uncounted.
_BEGIN_ATTEMPT = f"""
    UPDATE games_game SET failures = failures + 1, leased_until = %s,
        last_error = CASE WHEN failures > 0 AND leased_until IS NOT NULL THEN '{WORKER_LOST}' ELSE last_error END
    WHERE id = %s AND revision = %s AND (failures = 0 OR leased_until IS NULL OR leased_until <= %s)
    RETURNING failures, by_rule_of_thumb {", set_config('synchronous_commit', 'off', true)" if sql.POSTGRES else ""}
"""
# The read sees the game as it was before the lease, so the lease is only for that revision.
# A tournament's board is left out, since it may have to wait for the real AI.
_READ_AND_BEGIN = f"""
    WITH begun AS (
        UPDATE games_game g SET failures = 1, leased_until = %s FROM games_game seen, games_seat s
        WHERE seen.id = %s AND g.id = seen.id AND g.revision = seen.revision AND g.failures = 0 AND g.board IS NULL
            AND s.game_id = seen.id AND s.number = seen.turn AND s.kind = 'ai'
        RETURNING g.by_rule_of_thumb, set_config('synchronous_commit', 'off', true)
    ) SELECT x.*, (SELECT by_rule_of_thumb FROM begun) FROM ({_READ}) x
"""
_DUE = "SELECT id FROM games_game WHERE wake_at <= %s ORDER BY wake_at LIMIT %s"
_CLAIM_DUE = f"""
    UPDATE games_game SET wake_at = %s WHERE id {sql.among_locked(_DUE, "FOR NO KEY UPDATE")} RETURNING id
"""
_sqlite_turn = threading.Lock()
"""SQLite's own waiting is by ever longer sleeps, in which an unlucky move is overtaken again and again."""
_seat_number = itemgetter(_SEAT.names.index("number"))
_written = attrgetter(*_WRITTEN, "id", "revision")


class Notice(msgspec.Struct, array_like=True):
    """What every web process is told once a change is committed. Notices may be lost, or overtake each other."""

    game_id: str
    seq: int
    people: list[str | None]
    """The account in each seat."""
    invited: list[str]
    entries: Sequence[Entry] | None
    """The new events, unless there are too many to fit."""
    is_open: bool
    """Anybody may look."""
    has_ended: bool
    end_seq: int | None = None
    """The event that ended the game, if others have followed it."""
    awaited: int | None = None
    """The seat on turn, unless a machine is about to move for it."""
    step: tuple[int, Written] | None = None
    """The revision that was changed, and all that changed in it. It spares a waiting move a second read."""

    def seat_of(self, account_id: str | None) -> int | None:
        return self.people.index(account_id) if account_id and account_id in self.people else None

    def is_visible_to(self, account_id: str | None) -> bool:
        return self.is_open or self.seat_of(account_id) is not None or account_id in self.invited


def game_query(game_id: str) -> sql.Query:
    return sql.Query(_READ, game_id)


def revision_query(game_id: str) -> sql.Query:
    return sql.Query("SELECT revision FROM games_game WHERE id = %s", game_id)


def read(which: str | sql.Query) -> Game | None:
    """By its id, or by its `game_query`, which may have been answered already."""
    query = game_query(which) if isinstance(which, str) else which
    return _game(query.rows())


def read_and_begin(game_id: str, until: datetime) -> tuple[Game | None, bool]:
    """`read`, and whether the usual attempt, the first at an AI player's turn, began in the same round trip."""
    if not sql.POSTGRES:
        return read(game_id), False
    rows = sql.rows(_READ_AND_BEGIN, [until, game_id, game_id])
    game = _game(rows)
    if game is None or rows[0][-1] is None:
        return game, False
    game.failures, game.by_rule_of_thumb = 1, rows[0][-1]
    return game, True


def _game(rows: list[Sequence[Any]]) -> Game | None:
    if not rows:
        return None
    rows = sorted(rows, key=_seat_number)
    game = _GAME.instance(rows[0][_GAME_AT:])
    game.seats = [_seat(game, row) for row in rows]
    return game


def _seat(game: Game, row: Sequence[object]) -> Seat:
    seat = _SEAT.instance(row)
    seat.game_id = game.id
    if row[_PERSON_AT]:
        seat.account = _PERSON.instance(row[_PERSON_AT:])
    return seat


def write(
    game: Game, entries: Sequence[Entry], updates: Sequence[tuple[str, str]] = (), is_all: bool = False
) -> bool:
    """Store the game and its events and updates together, unless somebody else changed it since it was read.

    `is_all` says that no other column of the game or of its seats changes with these.
    """
    new = msgspec.json.encode(entries).decode()
    if sql.POSTGRES:
        if updates:
            found = sql.rows(
                _WRITE_WITH_UPDATES, [*_written(game), new, msgspec.json.encode(updates).decode()]
            )
        else:
            found = sql.rows(_WRITE_ON_POSTGRES, [*_written(game), new])
        if found and entries:
            notice = _notice(game, entries, is_all)
            news = [(CHANNEL, notice), *((feeds.CHANNEL, row[0]) for row in found if updates)]
            transaction.on_commit(lambda: notices.send(news))
        return bool(found)
    # A transaction that is already open has SQLite's lock, and must not wait for a thread that wants it.
    with nullcontext() if connection.in_atomic_block else _sqlite_turn, transaction.atomic(savepoint=False):
        if changed := bool(sql.rows(_UPDATE, _written(game))):
            sql.rows(_INSERT_ON_SQLITE, [game.id, new])
            feeds.append_on_sqlite(updates)
        return changed


def begin_attempt(game: Game, now: datetime, until: datetime) -> bool:
    """Lease the game to a worker, unless another has it. That counts as a failure until a move is written."""
    with nullcontext() if sql.POSTGRES or connection.in_atomic_block else _unflushed_on_sqlite():
        found = sql.rows(_BEGIN_ATTEMPT, [until, game.id, game.revision, now])
    if found:
        game.failures, game.by_rule_of_thumb = found[0][:2]
    return bool(found)


@contextmanager
def _unflushed_on_sqlite() -> Iterator[None]:
    with _sqlite_turn:
        sql.rows("PRAGMA synchronous=NORMAL", [])
        try:
            yield
        finally:
            sql.rows("PRAGMA synchronous=FULL", [])


def claim_due(now: datetime, again_at: datetime, limit: int) -> list[str]:
    """The games whose time has come. Of two schedulers only one gets each, and neither waits for the other."""
    # Asked first, because on SQLite an UPDATE of no rows would take the lock too.
    if not sql.rows("SELECT 1 FROM games_game WHERE wake_at <= %s LIMIT 1", [now]):
        return []
    return [game_id for (game_id,) in sql.rows(_CLAIM_DUE, [again_at, now, limit])]


def notice_of(game: Game, entries: Sequence[Entry] | None) -> Notice:
    people = [seat.account_id if seat.is_person else None for seat in game.seats]
    invited = [seat.account_id for seat in game.seats if seat.account_id and not seat.is_person]
    awaited = None if deadlines.machine_is_to_move(game) else game.turn
    return Notice(
        game.id, game.seq, people, invited, entries, game.is_open, game.has_ended, game.end_seq, awaited
    )


def _notice(game: Game, entries: Sequence[Entry], is_all: bool) -> str:
    notice = notice_of(game, entries)
    if is_all and notice.awaited is not None and len(game.people) == 1:
        notice.step = game.revision, Written(*_written(game)[: len(_WRITTEN)])
    text = msgspec.json.encode(notice)
    for spared in ("step", "entries"):
        if len(text) > LARGEST_NOTICE:
            setattr(notice, spared, None)
            text = msgspec.json.encode(notice)
    return text.decode()
