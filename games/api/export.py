"""The games, blocks and webhooks in an account's export, as that player sees them."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import Prefetch, prefetch_related_objects

from accounts.models import Account
from games.api import snapshots
from games.api.lobby import blocks
from games.api.records.record import record_of
from games.api.webhooks.shapes import present_deliveries, present_webhooks
from games.db import archives, queries, tournaments
from games.db.events import Entry
from games.models import Block, Delivery, Event, Game, Status

GAMES_AT_A_TIME = 25


def export_games(*, account: Account, now: datetime, **_: Any) -> dict[str, Any]:
    blocked = Block.objects.filter(account=account).select_related("blocked")
    return {"games": _games(account, now), "blocks": blocks.blocked_players(list(blocked))}


def _games(account: Account, now: datetime) -> Iterator[list[dict[str, Any]]]:
    """Each batch has its own queries, since no connection is kept between two."""
    ids = list(queries.games_of(account).order_by("created_at").values_list("id", flat=True))
    for start in range(0, len(ids), GAMES_AT_A_TIME):
        some, made = ids[start : start + GAMES_AT_A_TIME], defaultdict(list)
        games = list(queries.with_seats(Game.objects.filter(id__in=some)).defer(None).order_by("created_at"))
        prefetch_related_objects([game for game in games if game.tournament_id], "tournament", "appearances")
        finished = [game.id for game in games if game.status == Status.FINISHED]
        moves = Event.objects.filter(game__in=finished, mover__isnull=False).order_by("seq")
        for game_id, *row in moves.values_list("game_id", *Entry._fields):
            made[game_id].append(Entry(*row))
        yield [
            snapshots.snapshot(game, account, now) | {"record": _record(game, made[game.id])}
            for game in games
        ]


def _record(game: Game, made: list[Entry]) -> dict[str, Any] | None:
    if game.status != Status.FINISHED or tournaments.hides(game):
        return None
    if game.archive:
        return record_of(game, queries.moves_among(archives.unpack(game.archive)))
    # With no rows, it may have been archived since it was read.
    return record_of(game, made if len(made) == game.version else queries.move_entries(game))


def export_webhooks(*, account: Account, **_: Any) -> dict[str, Any]:
    in_order: Any = Prefetch("delivery_set", Delivery.objects.order_by("id"))
    found = list(queries.webhooks_of(account).prefetch_related(in_order))
    logs = {webhook.id: present_deliveries(webhook.delivery_set.all()) for webhook in found}
    return {"webhooks": present_webhooks(found), "webhook_deliveries": logs}
