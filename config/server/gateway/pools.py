"""The threads that run Django. Each kind of request has its own, so a crowd signing in holds up no move."""

import asyncio
import re
import threading
import time
from collections.abc import Awaitable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, connections

from config import wsgi
from config.core import limits
from config.core.db import sql
from config.core.http import problems
from config.environment import USUAL_POOL_SIZE
from config.server.gateway import bridge, errors
from config.server.gateway.bridge import Answer, Environ, Respond

_Request = tuple[Environ, float, asyncio.Future[Answer]]


class Pool:
    """Leaner than an executor, whose futures and locks would be a tenth of a move's cost."""

    def __init__(self, name: str, threads: int, respond: Respond = wsgi.respond) -> None:
        self._respond = respond
        self._waiting: SimpleQueue[_Request] = SimpleQueue()
        self._idle: list[SimpleQueue[_Request]] = []
        """The idle threads' inboxes. The last is asked first, since it may still have its connection."""
        self._lock = threading.Lock()
        self._unstarted = [
            threading.Thread(target=self._work, name=name, daemon=True) for _ in range(threads)
        ]

    def ask(self, environ: Environ) -> Awaitable[Answer]:
        while self._unstarted:
            self._unstarted.pop().start()
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        if self._waiting.qsize() < limits.QUEUED_REQUESTS:
            with self._lock:
                inbox = self._idle.pop() if self._idle else self._waiting
                inbox.put((environ, time.monotonic() + limits.LONGEST_QUEUE_SECONDS, future))
        else:
            future.set_result(errors.refuse(environ, problems.UNAVAILABLE))
        return future

    def _work(self) -> None:
        """A busy thread keeps its database connection, since a trip to the pool is a tenth of a move's cost."""
        database, own = connections[DEFAULT_DB_ALIAS], SimpleQueue[_Request]()
        while True:
            with self._lock:
                if self._waiting.empty():
                    self._idle.append(own)
                else:
                    own.put(self._waiting.get())
            try:
                request = own.get(timeout=IDLE_SECONDS)
            except Empty:
                give_back(database)
                request = own.get()
            self._answer(*request)
            check(database)

    def _answer(self, environ: Environ, deadline: float, future: asyncio.Future[Answer]) -> None:
        outcome: Answer | Exception
        try:
            if time.monotonic() < deadline:
                outcome = bridge.call(self._respond, environ)
            else:
                outcome = errors.refuse(environ, problems.UNAVAILABLE)
        except Exception as error:
            outcome = error
        if not future.cancelled():
            future.get_loop().call_soon_threadsafe(_settle, future, outcome)


def _settle(future: asyncio.Future[Answer], outcome: Answer | Exception) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


# Moves that wait for the same flush of the disk share it, so they may use all but one of the pool's connections.
# They give them up to any other thread that waits. On SQLite they could only take turns.
_PLAY = Pool(
    "play", min(max(5, (settings.DATABASE_POOL_SIZE or USUAL_POOL_SIZE) - 1), 64) if sql.POSTGRES else 5
)
_SLOW, _OTHER, _DOWNLOADS = Pool("slow", 2), Pool("other", 3), Pool("downloads", 1)
# It needs no connection. A process that is merely busy must not look dead, and be restarted for it.
_HEALTH = Pool("health", 1)

_is_play = re.compile(r"/api/v1/games/[^/]+(/moves|/events|/stream)?/?").fullmatch
# Whatever reads a whole board or a whole history.
_is_download = re.compile(r"/api/v1/(.+/csv|me/export)/?|/account/export/?").fullmatch
# Whatever hashes a password, waits for a name server, or builds the schema.
_is_slow = re.compile(
    r"/api/v1/(accounts|tokens|password|me/(password|webhooks|devices|guest-games)|apps/[^/]+/(webhook|push))"
    r"|/(account|admin|oauth)/|/openapi"
).match


def ask(environ: Environ) -> Awaitable[Answer]:
    path = environ["PATH_INFO"]
    if _is_play(path):
        return _PLAY.ask(environ)
    if _is_download(path):
        return _DOWNLOADS.ask(environ)
    if path.rstrip("/") == "/healthz":
        return _HEALTH.ask(environ)
    is_slow = _is_slow(path) or (path.rstrip("/") == "/api/v1/me" and environ["REQUEST_METHOD"] != "GET")
    return (_SLOW if is_slow else _OTHER).ask(environ)


IDLE_SECONDS = 0.1
"""After this long without a request, it goes back to the pool, which checks it before its next use."""


def check(database: Any) -> None:
    """Give up a connection that has failed, that a request left in a transaction, or that others may need."""
    if database.connection is not None and (
        database.errors_occurred or not database.autocommit or sql.connection_is_wanted(database)
    ):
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
