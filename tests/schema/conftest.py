import random
from dataclasses import replace

import pytest

from games.catalog import CATALOG
from games.services import waking
from games.webhooks import sending, targets
from tests.schema.recording import Recording
from tests.schema.tour import Tour


@pytest.fixture
def fresh_examples(site, work, clock, mailoutbox, monkeypatch, settings):
    """What the server says today. Chance is seeded, so that a renewal changes only what has really changed."""
    monkeypatch.setattr(random, "_urandom", random.Random(1).randbytes)
    monkeypatch.setattr(waking, "Random", lambda: random.Random(1))
    settings.SECRET_KEY = "for the examples"
    for slug, game in CATALOG.items():
        monkeypatch.setitem(CATALOG, slug, replace(game, searcher=None))
    # The examples' webhook has a made-up host, which is neither looked up nor called.
    monkeypatch.setattr(targets, "addresses_of", lambda url: [])
    monkeypatch.setattr(sending, "send", lambda **call: sending.Reply(204))
    recording = Recording()
    Tour(recording, work, clock, mailoutbox).take()
    return recording.examples
