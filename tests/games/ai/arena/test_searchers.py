"""Real processes and a real compiler, on a searcher small enough to compile in a moment."""

import dataclasses
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import psutil
import pytest

from games.ai import searchers
from games.engine.characters import STRONGEST
from games.rulesets.franks_zoo import GAME
from tests.games.rulesets.franks_zoo.positions import dealt, view

pytestmark = pytest.mark.journey

SOURCES = {
    "__init__.py": """
from games.engine.players import GameType
from games.rulesets.franks_zoo.rules import FranksZoo
class Toy(FranksZoo):
    slug = "toy"
GAME = GameType(Toy(), lambda *_: "thumb", "toy.searcher")
class Twin(Toy):
    slug = "twin"
TWIN = GameType(Twin(), GAME.rule_of_thumb, "toy.twin")
""",
    "twin.py": "from toy.searcher import *",
    "answer.py": "ANSWER = 1",
    "searcher.py": """
import os, pathlib, time
from numba import njit
from toy.answer import ANSWER
@njit(cache=True)
def answer():
    return ANSWER
def warm_up():
    while os.path.exists("hold"):
        pathlib.Path(f"held-{os.getpid()}").touch()
        time.sleep(0.02)
    answer()
    with open("warmed", "a") as log:
        print("compiled" if answer.stats.cache_misses else "loaded", file=log)
def choose(*_):
    return answer()
""",
}
PREAMBLE = """
import os, sys
from games import searchers
from toy import GAME
searchers.configure("cache")
def move(): print(searchers.ready(GAME), searchers.choose(GAME, None, None, None), flush=True)
"""
WAIT = "searchers.wait_for(GAME); move()"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "toy").mkdir()
    for name, source in SOURCES.items():
        (tmp_path / "toy" / name).write_text(source)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[4]), "PYTHONDONTWRITEBYTECODE": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda script: subprocess.Popen(
        [sys.executable, "-c", PREAMBLE + script], cwd=tmp_path, env=environment, **pipes
    )


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def test_workers_share_one_compilation_which_lasts_until_any_source_changes(start, tmp_path):
    workers = [start(WAIT), start(WAIT)]
    assert [worker.communicate()[0] for worker in workers] == ["True 1\n"] * 2
    assert (tmp_path / "warmed").read_text().split() == ["compiled", "loaded", "loaded"]
    assert sorted(path.name for path in (tmp_path / "toy").iterdir()) == sorted(SOURCES), (
        "installs stay as is"
    )
    (tmp_path / "toy" / "answer.py").write_text("ANSWER = 2")
    assert start(WAIT).communicate()[0] == "True 2\n"


def test_the_rule_of_thumb_plays_until_the_searcher_is_ready_even_with_no_usable_cache(start, tmp_path):
    (tmp_path / "hold").touch()
    (tmp_path / "cache").write_text("A file is in the way.")
    script = (
        "thread = searchers.warm_up_in_background([GAME]); move(); os.remove('hold'); thread.join(); move()"
    )
    out, err = start(script).communicate()
    assert out == "False thumb\nTrue 1\n"
    assert "cannot be written to" in err


def test_the_compiler_is_niced_and_does_not_outlive_a_killed_parent(start, tmp_path):
    (tmp_path / "hold").touch()
    with start(WAIT) as parent:
        held = eventually(lambda: list(tmp_path.glob("held-*")))
        child = psutil.Process(int(held[0].name.removeprefix("held-")))
        assert child.nice() == min(19, psutil.Process().nice() + 10)
        parent.kill()

    def gone():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(gone)


def test_the_compiler_is_gone_by_the_time_that_its_parent_has_exited(start, tmp_path):
    (tmp_path / "hold").touch()
    script = "import glob, time\nsearchers.warm_up_in_background([GAME])\n"
    assert start(script + "while not glob.glob('held-*'): time.sleep(0.02)").communicate() == ("", "")
    assert not psutil.pid_exists(int(next(tmp_path.glob("held-*")).name.removeprefix("held-")))


@pytest.mark.parametrize("cores", [1, 2])
def test_games_compile_side_by_side_if_there_are_cores(start, tmp_path, cores):
    (tmp_path / "hold").touch()
    script = f"import toy; searchers.cores = lambda: {cores}\n"
    worker = start(
        script + "searchers.warm_up_in_background([GAME, toy.TWIN]).join(); print(searchers.ready(toy.TWIN))"
    )
    eventually(lambda: len(list(tmp_path.glob("held-*"))) == cores)
    assert len(psutil.Process(worker.pid).children()) == cores
    (tmp_path / "hold").unlink()
    assert worker.communicate() == ("True\n", "")


def test_only_the_versions_last_used_are_kept_and_a_read_only_cache_still_serves(start, tmp_path):
    names = [f"toy-{age:016x}" for age in range(4)] + [f"other-{9:016x}", "toy-notes"]
    for age, name in enumerate(names):
        (tmp_path / "cache" / name).mkdir(parents=True)
        os.utime(tmp_path / "cache" / name, (0, 1000 - age))
    start(WAIT).communicate()
    assert set(names) - set(os.listdir(tmp_path / "cache")) == set(names[2:4])
    # Permissions would not stop root.
    assert start("searchers._writable = lambda _: None;" + WAIT).communicate() == ("True 1\n", "")
    assert (tmp_path / "warmed").read_text().split() == ["compiled", "loaded", "loaded"]


def test_a_failed_compilation_is_logged_and_games_go_on(start, tmp_path):
    (tmp_path / "toy" / "answer.py").write_text("raise RuntimeError('no compiler')")
    out, err = start("searchers.warm_up_in_background([GAME]).join(); move()").communicate()
    assert out == "False thumb\n"
    assert "could not be compiled: RuntimeError: no compiler" in err


def test_the_cache_follows_the_data_folder_unless_it_is_configured(monkeypatch, tmp_path):
    monkeypatch.setattr(searchers, "_cache_dir", None)
    monkeypatch.setenv("CARDPOST_DATA_DIR", str(tmp_path))
    assert searchers.cache_dir() == tmp_path / "compiled"
    searchers.configure(tmp_path / "elsewhere")
    assert searchers.cache_dir() == tmp_path / "elsewhere"


def test_a_game_with_no_searcher_ranks_the_rule_of_thumbs_move_first_and_all_at_par():
    game, seen = dataclasses.replace(GAME, searcher=None), view(dealt())
    ranked = searchers.rank(game, seen, Random(0))
    assert ranked[0].move == searchers.choose(game, seen, STRONGEST, Random(0))
    assert len(ranked) == len(game.rules.legal_moves(seen))
    assert {judged.win_chance for judged in ranked} == {searchers.win_chance(game, seen, Random(0))} == {0.25}
