"""`cardpost train` at a tiny size. The runs that compile a trainer or play with the searcher are journeys."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec.structs import replace
from rich.progress import Progress

from config.sandbox.servers import COMPILED
from games.ai.arena.contest import Played
from games.ai.training import checkpoints, fits, release, trials
from games.ai.training.checkpoints import Plan
from games.ai.training.cli import main
from games.ai.training.run import Run
from games.catalog import CATALOG
from games.engine.characters import CHARACTERS
from games.engine.search import weights

MATCH, ZOO, DISCARD = "franks-zoo-match", "franks-zoo", "kentucky-discard"
# Fewer steps would end inside the optimiser's warm-up, and be lost in rounding.
TINY = ["--games", "1", "--steps", "40", "--gate-games", "1", "--fit-games", "1", "--jobs", "1"]
TRAIN = """
import sys
from games.ai import searchers
from games.ai.training.cli import main
searchers.configure(sys.argv[1])
sys.exit(main(sys.argv[2:]))
"""


def train(slug, folder, *flags):
    line = [sys.executable, "-c", TRAIN, COMPILED, slug, "--dir", folder, *flags]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.bin")}


@pytest.mark.journey
@pytest.mark.parametrize("slug", [ZOO, DISCARD])
@pytest.mark.long
def test_a_tiny_run_trains_and_gives_the_same_weights_when_it_is_resumed(tmp_path, slug):
    assert "round-1: won" in train(slug, tmp_path, "--rounds", "1", *TINY).stderr
    whole, trained = contents(tmp_path), tmp_path / "round-1" / "weights.bin"
    before, after = (weights.load(path.read_bytes()) for path in (tmp_path / "start.bin", trained))
    assert 0 < max(abs(after[name] - before[name]).max() / abs(before[name]).max() for name in before) < 0.5
    trained.unlink()
    train(slug, tmp_path, "--rounds", "1", "--jobs", "2")
    assert contents(tmp_path) == whole


@pytest.mark.journey
def test_a_run_fits_a_new_version_resumes_where_it_stopped_and_keeps_to_its_plan(tmp_path, capsys):
    train(MATCH, tmp_path, *TINY)
    result = (tmp_path / "result" / "versions.json").read_text()
    *earlier, new = json.loads(result)
    assert earlier == json.loads((release.home_of(MATCH) / "versions.json").read_text())
    assert new["number"] == CATALOG[MATCH].ai_version + 1
    assert list(new["win_rates"]) == [character.slug for character in CHARACTERS]
    assert list(new["win_rates"].values()) == sorted(new["win_rates"].values())
    kept = (tmp_path / "fit" / "pip" / "0.npy").stat().st_mtime_ns
    shutil.rmtree(tmp_path / "fit" / "onyx")
    train(MATCH, tmp_path, "--jobs", "1")
    assert (tmp_path / "result" / "versions.json").read_text() == result
    assert (tmp_path / "fit" / "pip" / "0.npy").stat().st_mtime_ns == kept
    assert main([MATCH, "--dir", str(tmp_path), "--seed", "5"]) == 1
    assert "began with seed 0" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("gate", "retest", "passes", "games"),
    [(0.7, 0.7, True, 200), (0.6, 0.4, False, 200), (0.5, 1, False, 100)],
)
def test_the_gate_passes_only_a_lead_that_survives_its_retest(
    tmp_path, monkeypatch, gate, retest, passes, games
):
    played = []

    def results(trial, numbers):
        played.extend(numbers)
        return np.array(
            [Played(n // 2, n % 10 < 10 * (gate if n < 100 else retest), 1, 1, 0, 0) for n in numbers]
        )

    monkeypatch.setattr(trials, "results", results)
    with ThreadPoolExecutor(1) as pool:
        run = Run(Plan(DISCARD, 0, 1, 1, 100, 1), tmp_path, pool, Progress())
        assert run._passes_gate("round-1", tmp_path / "new", tmp_path / "old") == passes
    assert played == list(range(games))


def test_new_weights_are_installed_as_the_next_version_beside_the_first(tmp_path, monkeypatch):
    home = tmp_path / "ai"
    shutil.copytree(release.home_of(ZOO), home, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    monkeypatch.setattr(release, "home_of", lambda slug: home)
    arrays, trained = weights.load(release.present_weights(ZOO).read_bytes()), tmp_path / "trained.bin"
    for change in (1, 2, 2):
        checkpoints.write(
            trained, weights.dump(arrays | {"network": arrays["network"] * 0 + change}, version=0)
        )
        present = release.present_version(ZOO)
        release.write(ZOO, replace(present, number=present.number + 1), trained, home)
    number = CATALOG[ZOO].ai_version + 2
    assert release.present_version(ZOO).number == number
    assert {path.name for path in home.glob("*.bin")} == {"weights-1.bin", f"weights-{number}.bin"}
    assert weights.load(release.present_weights(ZOO).read_bytes())["network"].min() == 2


def test_constants_are_fitted_to_the_results():
    rng = np.random.default_rng(0)
    leads = rng.normal(size=20_000)

    def chances(constants):
        return 1 / (1 + np.exp(-constants["slope"] * leads - constants["offset"]))

    won = rng.random(len(leads)) < chances({"slope": 1.5, "offset": -0.4})
    fitted = fits.constants({"slope": 1, "offset": 0}, chances, won)
    assert fitted == pytest.approx({"slope": 1.5, "offset": -0.4}, abs=0.06)
