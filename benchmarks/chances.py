"""How often the chances of hints and reviews come true."""

import argparse
from collections import defaultdict
from random import Random
from statistics import mean

from benchmarks import markdown
from games.ai import searchers
from games.ai.arena.contest import Contest, Played
from games.ai.arena.results import sum_up
from games.catalog import CATALOG
from games.engine.players import GameType

BANDS = 5
MOVES_APART = {"franks-zoo": 16, "franks-zoo-match": 80, "kentucky-discard": 45}
"""The same number of positions from each game would favour the short ones, in which leads have held."""
TABLES = {
    "franks-zoo": (("quill", "thumb"), ("quill", "acorn"), ("quill", "quill")),
    # These two games' chances take the players to be equally good.
    "franks-zoo-match": (("quill", "quill"),),
    "kentucky-discard": (("quill", "quill"), ("ember", "ember")),
}
"""Whose chances are asked for, and whom they play."""


def print_calibration(game: GameType, games: int, seed: int = 0) -> None:
    rules, rng, tables = game.rules, Random(seed), TABLES[game.rules.slug]
    apart = MOVES_APART[rules.slug]
    bands: dict[int, list[tuple[float, Played]]] = defaultdict(list)
    for deal in range(games):
        a, b = tables[deal % len(tables)]
        contest = Contest(rules.slug, a, b, rules.default_seats, rules.options_type(), seed)
        number = deal * len(contest.sides) + rng.randrange(len(contest.sides))
        turns = list(contest.turns(number))
        seat, outcome = contest.seats_of_a(number)[0], rules.outcome(turns[-1].after)
        for turn in turns[rng.randrange(apart) : -1 : apart]:
            said = searchers.win_chance(game, rules.observe(turn.after, seat), rng)
            won = outcome is not None and seat in outcome.winners
            bands[min(int(said * BANDS), BANDS - 1)].append((said, Played(deal, won, 0, 0, 0, 0)))
    rows = []
    for _, moments in sorted(bands.items()):
        chances, played = zip(*moments, strict=True)
        result = sum_up(played)
        share = "{:.1%} ({:.1%} to {:.1%})".format(result.win_rate, *result.interval)
        rows.append([f"{mean(chances):.1%}", str(len(moments)), share])
    print(markdown.table(["Mean chance given", "Positions", "Won"], rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chances", description=__doc__)
    parser.add_argument("type", choices=TABLES)
    parser.add_argument("--games", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print_calibration(CATALOG[arguments.type], arguments.games, arguments.seed)
