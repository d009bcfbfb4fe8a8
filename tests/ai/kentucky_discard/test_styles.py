"""Each character's description is true of its moves."""

import pytest

from benchmarks.tuning.discard.styles import style_of
from games.engine.characters import CHARACTERS


@pytest.fixture(scope="module")
def styles(search):
    return {character: style_of(search, character, positions=120) for character in CHARACTERS}


@pytest.mark.parametrize(("leaning", "figure"), [("boldness", "bids"), ("drawing", "leads_trump")])
def test_all_who_lean_one_way_do_it_more_than_all_who_lean_the_other(styles, leaning, figure):
    def figures(way):
        return [
            getattr(style, figure)
            for character, style in styles.items()
            if getattr(character, leaning) == way
        ]

    assert min(figures(1)) > max(figures(-1)) + 0.1
    assert min(figures(1)) > getattr(styles[CHARACTERS[-1]], figure) > max(figures(-1))
