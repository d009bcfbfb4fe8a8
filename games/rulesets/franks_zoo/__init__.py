"""Frank's Zoo: a shedding game for three to seven."""

from games.engine.players import GameType
from games.rulesets.franks_zoo import thumb
from games.rulesets.franks_zoo.rules import FranksZoo

GAME = GameType(rules=FranksZoo(), rule_of_thumb=thumb.choose, searcher=f"{__name__}.search.player")
