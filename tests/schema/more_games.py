"""Print the schema of a server with two more games in its catalog. One reuses the names of another game's parts."""

import sys
from typing import Annotated

import django
from msgspec import Meta

from games.catalog import CATALOG
from games.engine.happenings import Happening
from games.engine.players import GameType
from games.engine.values import Move, Play, Table, Value
from tests import third_game


class Bid(Move, frozen=True, tag="bid"):
    """Say how many tricks you will take."""

    tricks: int


class HandScored(Happening, frozen=True, tag="hand-scored"):
    """A hand is over."""

    deal: int
    bid: int


class WhistOptions(Value, frozen=True):
    """Whist's house rules."""

    target: Annotated[int, Meta(ge=1, le=9, description="The total that wins.")] = 5


class WhistTable(Table, frozen=True, tag="whist"):
    """Nothing much."""


class Whist(third_game.HighCard):
    slug = "whist"
    options_type = WhistOptions
    table_type = WhistTable
    move_types = (Play, Bid)
    happening_types = (HandScored,)


if __name__ == "__main__":
    CATALOG.update({"high-card": third_game.GAME, "whist": GameType(Whist(), third_game.GAME.rule_of_thumb)})
    django.setup()
    from config.schema.views import generate

    sys.stdout.buffer.write(generate())
