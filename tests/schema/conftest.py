import random
from dataclasses import replace

import pytest

from games.catalog import CATALOG
from tests.schema.recording import Recording
from tests.schema.tour import Tour


@pytest.fixture
def fresh_examples(site, work, clock, mailoutbox, monkeypatch, settings):
    """What the server says today. Chance is seeded, so that a renewal changes only what has really changed."""
    monkeypatch.setattr(random, "_urandom", random.Random(1).randbytes)
    settings.SECRET_KEY = "for the examples"
    for slug, game in CATALOG.items():
        monkeypatch.setitem(CATALOG, slug, replace(game, searcher=None))
    recording = Recording()
    Tour(recording, work, clock, mailoutbox).take()
    return recording.examples
