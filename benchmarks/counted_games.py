"""Counted games a second when a flush takes 5 ms, beside version 1.0.0: `python -m benchmarks.counted_games`.

Several processes record finished games of four people, each in a transaction of its own. It needs `cc`.
"""

import argparse
import multiprocessing
import os
import random
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

SEATS = 4
WARM_UP_GAMES = 150


def main() -> None:
    # The processes that record import this file too, and must find only their own version's `config`.
    from benchmarks import markdown, slow_disk
    from benchmarks.loads.stage import RELEASED, released
    from config.sandbox.servers import CHECKOUT

    parser = argparse.ArgumentParser("python -m benchmarks.counted_games", description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="for each figure")
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--processes", type=int, nargs="+", default=[1, 8])
    parser.add_argument("--flush-ms", type=int, default=5)
    options = parser.parse_args()
    with slow_disk.postgres(options.flush_ms) as postgres:
        rows = [
            [name, *figures]
            for name, code in ((RELEASED, released()), ("now", CHECKOUT))
            for figures in _measure(code, postgres.new_database(), options)
        ]
    print(
        markdown.table(
            ["Version", "Processes", "Games a second", "Python CPU-ms a game", "Most at once"], rows
        )
    )


def _measure(code: Path, url: str, options: argparse.Namespace) -> list[list[str]]:
    from config.sandbox.servers import Site

    fresh, most, rows = multiprocessing.get_context("spawn"), max(options.processes), []
    with (
        Site(DATABASE_URL=url, CELERY_BROKER_URL="memory://") as site,
        fresh.Manager() as manager,
        ProcessPoolExecutor(most, fresh, _set_up, (code, site.env)) as pool,
    ):
        pool.submit(_make_players, options.players).result()
        pool.submit(_record, pool.submit(_make_games, WARM_UP_GAMES).result(), manager.Barrier(1)).result()
        for processes in options.processes:
            pool.submit(_analyse).result()
            games, start = pool.submit(_make_games, options.games).result(), manager.Barrier(processes)
            runs = [pool.submit(_record, games[n::processes], start) for n in range(processes)]
            began, ended, cpu, at_once = zip(*(run.result() for run in runs), strict=True)
            rate, cost = len(games) / (max(ended) - min(began)), sum(cpu) / len(games) * 1000
            rows.append([str(processes), f"{rate:.0f}", f"{cost:.1f}", str(max(at_once))])
        pool.submit(_check).result()
    return rows


def _set_up(code: Path, environment: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings")
    import_module("benchmarks.leaderboards")  # Before that version's own can be found.
    sys.path.insert(0, str(code))
    import_module("django").setup()
    import_module("config.celery")
    assert Path(str(import_module("stats.boards").__file__)).is_relative_to(code)


def _make_players(players: int) -> None:
    import_module("django.core.management").call_command("migrate", verbosity=0)
    for number in range(players):
        address = {"email": f"player{number}@example.org", "email_confirmed": True}
        import_module("accounts.models").Account.objects.create(username=f"player{number}", **address)


def _make_games(games: int) -> list[str]:
    from django.db import transaction
    from django.utils import timezone

    from accounts.models import Account
    from benchmarks.leaderboards.finished_games import finished

    chance, names = random.Random(games), sorted(Account.objects.values_list("username", flat=True))
    with transaction.atomic():
        return [
            finished(chance.sample(names, SEATS), "franks-zoo", 0, timezone.now()).id for _ in range(games)
        ]


def _analyse() -> None:
    """Autovacuum would within a minute. Until then the plans are those for empty tables."""
    with import_module("django.db").connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _record(games: Sequence[str], start: Any) -> tuple[float, float, float, int]:
    """Also the most transactions seen that had counted their game and not yet committed."""
    from django.db import connection, transaction
    from django.utils import timezone

    record_game, most = import_module("stats.services.recording").record_game, 0
    record_game = getattr(record_game, "handler", record_game)  # In 1.0.0 it is a job.
    connection.ensure_connection()
    start.wait()
    began, cpu = time.monotonic(), time.process_time()
    for number, game_id in enumerate(games):
        with transaction.atomic(), connection.cursor() as cursor:
            record_game(game_id=game_id, now=timezone.now())
            if number % 10 == 0:
                cursor.execute(
                    "SELECT count(DISTINCT pid) FROM pg_locks "
                    "WHERE relation = 'stats_ratingstep'::regclass AND mode = 'RowExclusiveLock'"
                )
                most = max(most, cursor.fetchone()[0])
    return began, time.monotonic(), time.process_time() - cpu, most


def _check() -> None:
    from django.db.models import Sum

    from games.models import Seat
    from stats.models import Standing, Tie

    standings, ties = (model.objects.filter(board="all-time/all/all") for model in (Standing, Tie))
    counted = standings.aggregate(n=Sum("games"))["n"], ties.aggregate(n=Sum("players"))["n"]
    if counted != (Seat.objects.count(), standings.count()):
        raise AssertionError("A count was lost.")


if __name__ == "__main__":
    main()
