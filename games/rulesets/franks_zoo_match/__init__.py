"""The Frank's Zoo match: the boxed game, of several deals with changing partners."""

from games.engine.ai_versions import anchors
from games.engine.players import GameType
from games.rulesets import franks_zoo
from games.rulesets.franks_zoo_match.ai import VERSIONS, thumb
from games.rulesets.franks_zoo_match.rules import FranksZooMatch

GAME = GameType(
    rules=FranksZooMatch(),
    rule_of_thumb=thumb.choose,
    searcher=f"{__name__}.ai.player",
    base=franks_zoo.GAME,
    **anchors(VERSIONS),
)
