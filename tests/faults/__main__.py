import argparse
import math
import shutil
import sys
from functools import partial
from pathlib import Path

from config.sandbox.servers import COMPILED
from games.ai import searchers
from games.catalog import CATALOG
from tests.faults import cluster, faults, hasty
from tests.faults.harness import Run
from tests.support.servers import CARDPOST


def main(argv):
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description="Play games through faults.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=100, help="how many (default: 100)")
    parser.add_argument("--minutes", type=float, default=math.inf, help="after which no further fault comes")
    parser.add_argument("--tables", type=int, default=14, choices=range(1, 51), metavar="1..50")
    parser.add_argument(
        "--watchers", type=int, default=0, help="who long-poll the first table; 40 make a crowd"
    )
    parser.add_argument("--only", nargs="+", choices=faults.ALL, metavar="KIND", help=", ".join(faults.ALL))
    parser.add_argument("--embedded", action="store_true", help="on SQLite and the queue of files")
    parser.add_argument("--hasty", action="store_true", help="on a build that answers before it stores")
    parser.add_argument("--logs", type=Path, metavar="FOLDER", help="keep the processes' logs there")
    options = parser.parse_args(argv)
    possible = faults.ON_ANY_SITE if options.embedded else faults.ALL
    if impossible := set(options.only or ()) - set(possible):
        parser.error(f"an embedded site has no {', '.join(impossible)}")
    kinds = {name: possible[name] for name in options.only or possible}

    if not options.hasty:
        _compile_the_ai()
    with cluster.running(hasty.COMMAND if options.hasty else CARDPOST, options.embedded) as site:
        run = Run(site, options.seed, options.tables, partial(print, flush=True), options.watchers)
        findings = run.play(kinds, options.faults, options.minutes)
        for name, figure in run.figures().items():
            print(f"{name:<28}{figure:>8,}")
        if options.logs:
            _keep_logs(site, options.logs)
    print("\n".join(["FAILED", *findings]) if findings else "Nothing was lost.")
    return 1 if findings else 0


def _compile_the_ai():
    """Rated games wait for it, and a compiler that is killed with its worker again and again never ends."""
    searchers.configure(COMPILED)
    for game in CATALOG.values():
        searchers.wait_for(game)


def _keep_logs(site, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for program in site.site.programs:
        shutil.copy(program.log, folder)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
