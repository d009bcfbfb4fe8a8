"""How each character treats big sets in Frank's Zoo, and how often the chances given in reviews come true."""

import argparse
from random import Random

import numpy as np
from msgspec.structs import replace

from benchmarks.chances import print_calibration
from games.ai import searchers
from games.ai.arena.contest import Contest
from games.ai.arena.results import wilson_interval
from games.engine.characters import CHARACTERS
from games.rulesets.franks_zoo import GAME
from games.rulesets.franks_zoo.ai.taste import LATE, is_big
from games.rulesets.franks_zoo.values import ZooOptions


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.habits.zoo", description=__doc__)
    parser.add_argument("--positions", type=int, default=400, help="in which a big set can be played early")
    parser.add_argument("--games", type=int, default=600, help="in which the chances are checked")
    arguments = parser.parse_args()
    searcher = searchers.wait_for(GAME)
    _print_shedding(searcher, arguments.positions)
    print_calibration(GAME, arguments.games)


def _games(a, b):
    contest = Contest(GAME.rules.slug, a, b, 4, ZooOptions(), seed=0)
    return ((contest.seats_of_a(number)[0], list(contest.turns(number))) for number in range(0, 10**7, 5))


def _print_shedding(searcher, count):
    turns = (turn for _, turns in _games("quill", "quill") for turn in turns if len(turn.view.hand) > LATE)
    chances = (turn.view for turn in turns if any(map(is_big, GAME.rules.legal_moves(turn.view))))
    views = [next(chances) for _ in range(count)]

    def shed(character):
        return np.mean([is_big(searcher.choose(view, character, Random(n))) for n, view in enumerate(views)])

    print(
        "| Character | Leaning | Plays a big set early, when it can | Without its leaning |\n|---|---|---|---|"
    )
    for character in CHARACTERS:
        leaning = {1: "hoards", 0: "none", -1: "sheds"}[character.hoarding]
        neutral = f"{shed(replace(character, hoarding=0)):.0%}" if character.hoarding else ""
        print(f"| {character.name} | {leaning} | {_share(shed(character), count)} | {neutral} |", flush=True)


def _share(rate, count):
    return "{:.0%} ({:.0%} to {:.0%})".format(rate, *wilson_interval(rate, count))


if __name__ == "__main__":
    main()
