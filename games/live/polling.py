"""News on SQLite. Writers take turns there, so events get their row ids in the order of their commits."""

import asyncio
from typing import TYPE_CHECKING

from accounts import sql
from games import store
from games.live.games import news_of
from games.live.reading import read
from games.store import Notice

if TYPE_CHECKING:
    from games.live.hub import Hub

POLL_SECONDS = 0.015

_LAST = "SELECT coalesce(max(rowid), 0) FROM games_event"
_SINCE = "SELECT rowid, game_id, seq FROM games_event WHERE rowid > %s ORDER BY rowid"


async def poll(hub: "Hub") -> None:
    [(last,)] = await read(sql.rows, _LAST, [])
    hub.catch_up()
    while True:
        await asyncio.sleep(POLL_SECONDS)
        last, notices = await read(_news_since, last, hub)
        for notice in notices:
            # Nothing announces a revoked token here, and asking costs little.
            hub.publish(notice, doubting=True)


def _news_since(last: int, hub: "Hub") -> tuple[int, list[Notice]]:
    rows = sql.rows(_SINCE, [last])
    first_new = {game_id: seq for _, game_id, seq in reversed(rows)}
    games = (store.read(game_id) for game_id in first_new if hub.follows(game_id))
    return rows[-1][0] if rows else last, [news_of(game, first_new[game.id] - 1) for game in games if game]
