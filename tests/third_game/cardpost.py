"""The `cardpost` command, with High Card's line in the catalog."""

from config.cli import main
from games.catalog import CATALOG
from tests import third_game

if __name__ == "__main__":
    CATALOG[third_game.GAME.rules.slug] = third_game.GAME
    main()
