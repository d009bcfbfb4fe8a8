"""The AI of the match. `player` is the searcher, and `thumb` plays the lower levels, and all while that compiles.

The unseen cards are dealt out to fit the view, and the deal is played to its score after each likely move.
"""

from games.engine import ai_versions

VERSIONS = ai_versions.read(__name__)
