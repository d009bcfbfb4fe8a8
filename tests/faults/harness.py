"""One run: the seed fixes the faults, their order and their lengths. The deals are the site's own."""

import math
import time
from collections import Counter
from itertools import takewhile
from random import Random

from tests.faults import checks
from tests.faults.tables import Table
from tests.support.servers import PATIENCE


class Run:
    def __init__(self, cluster, seed, tables, say=print, watchers=0):
        self.cluster, self.rng, self.say = cluster, Random(seed), say
        self.tables = [
            Table(number, cluster.webs, Random(f"{seed} {number}"), 0 if number else watchers)
            for number in range(tables)
        ]
        self.faults = Counter()
        self.slowest_recovery = 0.0

    @property
    def games(self):
        return [notes for table in self.tables for notes in table.games]

    def play(self, kinds, count, minutes=math.inf):
        """Return what was found wrong. Every kind of fault comes once before any comes again."""
        until = time.monotonic() + 60 * minutes
        try:
            for name in takewhile(lambda _: time.monotonic() < until, self._order(list(kinds), count)):
                self._strike(name, kinds[name])
            self._finish()
        except AssertionError as failure:
            return [str(failure)]
        finally:
            for table in self.tables:
                table.last_game.set()
                table.given_up.set()
        return list(checks.everything(self.cluster, self.games))

    def _order(self, names, count):
        return [name for _ in range(0, count, len(names)) for name in self.rng.sample(names, len(names))][
            :count
        ]

    def _strike(self, name, fault):
        # The worst moment is just after an answer.
        moves = self._moves()
        self._watch(lambda: self._moves() > moves, "no move was answered")
        fault(self.cluster, self.rng)
        self.faults[name] += 1
        mended, before = time.monotonic(), [table.progress for table in self.tables]
        self._watch(
            lambda: all(table.progress > count for table, count in zip(self.tables, before, strict=True)),
            f"a table did not go on after {name}",
        )
        took = time.monotonic() - mended
        self.slowest_recovery = max(self.slowest_recovery, took)
        self.say(f"{self.faults.total():4} {name:<16} every table went on within {took:.1f} s")

    def _finish(self):
        for table in self.tables:
            table.last_game.set()
        while self._is_busy():
            moves = self._moves()
            self._watch(
                lambda m=moves: self._moves() > m or not self._is_busy(), "a game or a stream did not end"
            )

    def _moves(self):
        return sum(table.moves for table in self.tables)

    def _is_busy(self):
        return any(table.is_busy for table in self.tables)

    def _watch(self, condition, otherwise):
        deadline = time.monotonic() + PATIENCE
        while True:
            met = condition()
            if failures := [failure for table in self.tables for failure in table.failures]:
                raise AssertionError("\n".join(failures))
            self.cluster.look_after_parts()
            if met:
                return
            if time.monotonic() > deadline:
                raise AssertionError(f"{otherwise} in {PATIENCE} s")
            time.sleep(0.01)

    def figures(self):
        people = [person for table in self.tables for person in table.people]
        return {
            "faults": self.faults.total(),
            "games": len(self.games),
            "moves": sum(notes.game["version"] for notes in self.games),
            "moves answered to people": self._moves(),
            "of which waited": sum(len(notes.told) for notes in self.games),
            "games archived": self.cluster.sql("SELECT count(archive) FROM games_game")[0][0],
            "events seen by the crowd": sum(len(seen) for notes in self.games for seen in notes.watched),
            "requests tried again": sum(person.retries for person in people),
            "events heard on streams": sum(len(heard) for notes in self.games for heard in notes.heard),
            "slowest recovery, seconds": round(self.slowest_recovery, 1),
        }
