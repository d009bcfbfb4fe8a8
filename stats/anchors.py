"""Where the AI characters stand on the rating scale. They never move, so they hold the scale still."""

import math
from collections.abc import Mapping
from functools import cache

from games.engine import characters
from games.engine.rules import AnyRules
from stats import skill

REFERENCE = characters.BY_SLUG["acorn"]
LOG_ODDS_A_LEVEL = 0.2
"""Places the characters in a game that has no arena figures."""

WIN_RATES: Mapping[str, Mapping[str, float]] = {
    "franks-zoo": {
        "pip": 0.085, "dormouse": 0.106, "bramble": 0.146, "thimble": 0.172, "tansy": 0.206, "acorn": 0.25,
        "flint": 0.312, "sorrel": 0.346, "quill": 0.392, "ember": 0.4, "vesper": 0.429, "onyx": 0.446,
    },
    "kentucky-discard": {
        "pip": 0.263, "dormouse": 0.282, "bramble": 0.315, "thimble": 0.39, "tansy": 0.435, "acorn": 0.5,
        "flint": 0.565, "sorrel": 0.61, "quill": 0.625, "ember": 0.72, "vesper": 0.775, "onyx": 0.87,
    },
}  # fmt: skip
"""Each character's share of arena games won against Acorn. After a change, run `cardpost rebuild-stats`."""


@cache
def anchor(rules: AnyRules, slug: str) -> skill.Skill:
    """The skill at which the model expects the character's arena result."""
    teams = rules.teams(rules.default_seats)
    if rate := WIN_RATES.get(rules.slug, {}).get(slug):
        log_odds = math.log((len(teams) - 1) * rate / (1 - rate))
    else:
        log_odds = LOG_ODDS_A_LEVEL * (characters.BY_SLUG[slug].level - REFERENCE.level)
    return skill.known(skill.MIDDLE + skill.SCALE * log_odds / len(teams[0]))
