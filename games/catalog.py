"""Every game that can be played, by slug."""

from games.engine.players import GameType

CATALOG: dict[str, GameType] = {game.rules.slug: game for game in ()}
