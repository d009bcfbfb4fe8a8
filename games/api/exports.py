"""The games in an account's export, as that player sees them."""

from datetime import datetime
from typing import Any

import msgspec
from django.dispatch import receiver

from accounts import signals
from accounts.models import Account
from games import queries
from games.api import afterwards, blocks, pictures
from games.models import Block, Game, Status


@receiver(signals.exporting)
def export_games(*, account: Account, now: datetime, **_: Any) -> dict[str, Any]:
    games = queries.with_seats(queries.games_of(account)).order_by("created_at")
    blocked = Block.objects.filter(account=account).select_related("blocked")
    return {
        "games": [_exported(game, account, now) for game in games.iterator(chunk_size=100)],
        "blocks": blocks.blocked_players(list(blocked)),
    }


def _exported(game: Game, account: Account, now: datetime) -> msgspec.Raw:
    """Written out at once, since thousands of games take far more memory as objects than as text."""
    record = afterwards.record_of(game) if game.status == Status.FINISHED else None
    return msgspec.Raw(msgspec.json.encode(pictures.picture(game, account, now) | {"record": record}))
