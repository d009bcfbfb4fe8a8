"""Kentucky Discard: a partnership game of bidding and tricks, for four."""

from games.engine.players import GameType
from games.rulesets.kentucky_discard import rule_of_thumb
from games.rulesets.kentucky_discard.rules import KentuckyDiscard

GAME = GameType(rules=KentuckyDiscard(), rule_of_thumb=rule_of_thumb.choose, searcher=f"{__name__}.search")
