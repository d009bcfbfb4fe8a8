"""A seeded month of play. Most people play a few games and so are tied, and a few play thousands."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unittest import mock

from games.catalog import CATALOG
from games.engine.characters import CHARACTERS
from stats import anchors, skill
from stats.skill import Contest, Skill

RESULTS_A_PLAYER = 10
SEATS = 4
TYPES = sorted(slug for slug, game_type in CATALOG.items() if game_type.rules.default_seats == SEATS)
_TEAMS = {type: CATALOG[type].rules.teams(SEATS) for type in TYPES}
_SLUGS = [character.slug for character in CHARACTERS]
_AI_VERSION = 1
"""A seat's default, which the loader stores."""


class Table(NamedTuple):
    type: str
    people: Sequence[int]
    characters: Sequence[str]
    """They sit after the people."""
    winners: Sequence[int]


def tables(results: int, seed: int) -> Iterator[Table]:
    """Half are four people, and half one person against the AI. Everybody plays at least once."""
    chance, players = random.Random(seed), range(results // RESULTS_A_PLAYER)
    keenness = [chance.lognormvariate(0, 1.5) for _ in players]
    strength = [chance.lognormvariate(0, 0.5) for _ in players]
    waiting = [*players, *chance.choices(players, keenness, k=results - len(players))]
    chance.shuffle(waiting)
    while waiting:
        count = SEATS if chance.random() < 0.5 and len(set(waiting[-SEATS:])) == SEATS else 1
        type, people = chance.choice(TYPES), [waiting.pop() for _ in range(count)]
        odds = [strength[player] for player in people] + [1.0] * (SEATS - count)
        winners = chance.choices(_TEAMS[type], [sum(odds[seat] for seat in team) for team in _TEAMS[type]])[0]
        yield Table(type, people, chance.sample(_SLUGS, SEATS - count), winners)


def rated(played: Iterator[Table]) -> Iterator[tuple[Table, list[Skill]]]:
    """Each table with its people's skills after it."""
    skills: defaultdict[tuple[str, int], Skill] = defaultdict(Skill)
    with mock.patch.object(skill, "_duel", _duel):
        for table in played:
            before = [skills[table.type, player] for player in table.people]
            before += [
                anchors.anchor(CATALOG[table.type].rules, slug, _AI_VERSION) for slug in table.characters
            ]
            contest = Contest(before, _TEAMS[table.type], table.winners)
            after = []
            for seat, player in enumerate(table.people):
                outcome = "won" if seat in table.winners else "lost"
                after.append(contest.after(seat, outcome, capped=bool(table.characters)))
                skills[table.type, player] = after[-1]
            yield table, after


def _duel(side: Sequence[Skill], rival: Sequence[Skill], outcome: str) -> Skill:
    """openskill's formula without its objects, which cost minutes here. The rebuild checks that they agree."""
    variance, lead = skill.SCALE**2, 0.0
    for (mu, sigma), (rival_mu, rival_sigma) in zip(side, rival, strict=True):
        variance += sigma * sigma + rival_sigma * rival_sigma
        lead += mu - rival_mu
    spread, (mu, sigma) = math.sqrt(variance), side[0]
    expected = 1 / (1 + math.exp(-lead / spread))
    learned = sigma * sigma / variance * expected * (1 - expected)
    return Skill(
        mu + sigma * sigma / spread * ((outcome == "won") - expected), sigma * math.sqrt(1 - learned)
    )
