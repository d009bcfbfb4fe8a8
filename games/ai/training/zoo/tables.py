"""Tables to practise at: any number of seats, either house rule, and opponents of every kind."""

import numpy as np

from games.ai.training.zoo.population import CROWD
from games.rulesets.franks_zoo.ai.styles import AIMLESS, EXPERT, OWN
from games.rulesets.franks_zoo.ai.table import MOST_SEATS, TABLE
from games.rulesets.franks_zoo.cards import KINDS, PACK

_ONES = np.array([1 << 4 * KINDS.index(card) for card in PACK])


def deal(rng: np.random.Generator, seats: np.ndarray) -> np.ndarray:
    """A table for each of these numbers of seats."""
    count = len(seats)
    tables = np.zeros(count, TABLE)
    tables["seats"], tables["mosquito_limit"] = seats, 4
    tables["turn"], tables["luck"] = rng.integers(seats), rng.integers(2**62, size=count)
    packs = rng.permuted(np.tile(_ONES, (count, 1)), axis=1)
    receivers = (tables["turn"][:, None] + np.arange(len(PACK))) % seats[:, None]
    for seat in range(MOST_SEATS):
        tables["hands"][:, seat] = (packs * (receivers == seat)).sum(axis=1)
        tables["counts"][:, seat] = (receivers == seat).sum(axis=1)
    return tables


def practice_tables(rng: np.random.Generator, count: int) -> np.ndarray:
    """The network has seat 0. At most tables its opponents are all alike, and it is told how strong they are."""
    tables = deal(rng, rng.choice([3, 4, 5, 6, 7], count, p=[0.08, 0.76, 0.08, 0.04, 0.04]))
    tables["mosquito_limit"] = rng.choice([4, 1], count, p=[0.8, 0.2])
    kinds, people = rng.random((count, MOST_SEATS)), rng.integers(2, CROWD, size=(count, MOST_SEATS))
    styles = np.select([kinds < 0.42, kinds < 0.56, kinds < 0.59], [EXPERT, OWN, AIMLESS], people)
    tables["styles"] = np.where(rng.random((count, 1)) < 0.65, styles[:, :1], styles)
    tables["styles"][:, 0], tables["company"] = OWN, rng.random(count) < 0.75
    return tables
