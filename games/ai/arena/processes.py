"""Spread a contest's games over the cores."""

import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stdout

from games.ai.arena.contest import Contest, Played
from games.ai.arena.table import ArenaError
from games.ai.compiler import exit_with_parent

_MOST_GAMES_IN_A_BATCH = 20


@contextmanager
def playing(contest: Contest, *, games: int, jobs: int) -> Iterator[Iterator[Played]]:
    """The games' results, in order. The processes start on entry, and are stopped on the way out."""
    # What a bot prints must not get into the result.
    with redirect_stdout(sys.stderr):
        contest.players()
        if jobs == 1:
            yield map(contest.play, range(games))
            return
        try:
            with process_pool(min(jobs, games)) as pool:
                batch = max(1, min(_MOST_GAMES_IN_A_BATCH, games // (jobs * 50)))
                yield pool.map(contest.play, range(games), chunksize=batch)
        except BrokenProcessPool as error:
            raise ArenaError("A process died in the middle of a game. Try --jobs 1 to see why.") from error


@contextmanager
def process_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        # Forking later could copy a lock that the progress bar's thread holds.
        pool.submit(int).result()
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    sys.stdout = sys.stderr
    # Ctrl-C reaches every process; only the first should have anything to say about it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    exit_with_parent(os.getppid())
