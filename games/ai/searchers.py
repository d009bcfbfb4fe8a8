"""The way to every game's AI. Importing this loads no compiler: only warming up or waiting does."""

import atexit
import logging
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import platformdirs

from games.ai import compiler
from games.ai.cores import cores
from games.catalog import CATALOG
from games.engine.characters import STRONGEST, Character
from games.engine.players import GameType, Judged, Searcher
from games.engine.rules import View
from games.engine.values import Move

logger = logging.getLogger(__name__)

LONGEST_WARM_UP_SECONDS = 600

_cache_dir: Path | None = None
_expected_by: dict[str | None, float] = {}
_loaded: dict[str, Searcher] = {}
_loading: dict[str, threading.Lock] = {}

# A lock held by a thread of the parent would never be released in a forked child.
os.register_at_fork(after_in_child=_loading.clear)


def configure(cache_dir: Path | str | None) -> None:
    """Keep compiled code in this folder. None stands for the default."""
    global _cache_dir
    _cache_dir = None if cache_dir is None else Path(cache_dir).absolute()


def cache_dir() -> Path:
    if _cache_dir is not None:
        return _cache_dir
    if data_dir := os.environ.get("CARDPOST_DATA_DIR"):
        return Path(data_dir).expanduser().absolute() / "compiled"
    return platformdirs.user_cache_path("cardpost") / "compiled"


def warm_up_in_background(games: Iterable[GameType] | None = None) -> threading.Thread:
    """Start to get the searchers ready, a core for each. A process that forks calls this after the fork."""
    wanted = list(CATALOG.values() if games is None else games)
    _expected_by.update({game.searcher: time.monotonic() + LONGEST_WARM_UP_SECONDS for game in wanted})
    thread = threading.Thread(target=_warm_up, args=(wanted,), name="warm-up", daemon=True)
    thread.start()
    return thread


def ready(game: GameType) -> bool:
    """Whether this process plays the game at full strength."""
    return game.searcher is None or game.searcher in _loaded


def is_on_its_way(game: GameType) -> bool:
    """Whether the searcher is worth waiting for: its warm-up has begun, and has neither ended nor hung."""
    return not ready(game) and time.monotonic() < _expected_by.get(game.searcher, 0)


def wait_for(game: GameType) -> Searcher | None:
    """The game's searcher if it has one, compiled and loaded. Raises `compiler.CompileError`."""
    if game.searcher is None:
        return None
    if game.base:
        wait_for(game.base)  # Numba ties a function to the folder that is in use when it is imported.
    with _loading.setdefault(game.searcher, threading.Lock()):
        if game.searcher not in _loaded:
            _loaded[game.searcher] = compiler.load(game.searcher, _compiled(game, game.searcher))
    return _loaded[game.searcher]


def choose(game: GameType, view: View, character: Character, rng: Random) -> Move:
    """The character's move. This never waits: until the searcher is ready, the rule of thumb plays."""
    searcher = _loaded.get(game.searcher or "")
    return (searcher.choose if searcher else game.rule_of_thumb)(view, character, rng)


def rank(game: GameType, view: View, rng: Random, also: Move | None = None) -> Sequence[Judged]:
    """The viewer's moves, best first. With no searcher, the rule of thumb's is first and all are at par."""
    if searcher := wait_for(game):
        return searcher.rank(view, rng, also)
    if not (legal := game.rules.legal_moves(view)):
        return []
    moves = [game.rule_of_thumb(view, STRONGEST, rng), *legal, *([] if also is None else [also])]
    return [Judged(move, _par(game, view)) for move in dict.fromkeys(moves)]


def win_chance(game: GameType, view: View, rng: Random) -> float:
    """The viewer's chance of winning. With no searcher, every side's is the same."""
    searcher = wait_for(game)
    return searcher.win_chance(view, rng) if searcher else _par(game, view)


def _par(game: GameType, view: View) -> float:
    return 1 / len(game.rules.teams(len(view.counts)))


def _compiled(game: GameType, searcher: str) -> Path:
    if not compiler.is_compiled(folder := folder_for(game)):
        compiler.compile_in_child(searcher, folder)
    return folder


def _compile_ahead(game: GameType, searcher: str) -> None:
    with suppress(compiler.CompileError, OSError):  # It is tried again in its turn, and reported then.
        _compiled(game, searcher)


def _warm_up(games: Sequence[GameType]) -> None:
    for game in games[1 : cores()]:
        if game.searcher and not game.base:
            threading.Thread(target=_compile_ahead, args=(game, game.searcher), daemon=True).start()
    for game in games:
        try:
            wait_for(game)
        except Exception:
            logger.exception("The AI of %s goes on playing by rule of thumb.", game.rules.slug)
        _expected_by.pop(game.searcher, None)


def folder_for(game: GameType, trainer: str | None = None) -> Path:
    """For the searcher's machine code, or a trainer's. Weights are arguments, so they are no part of its name."""
    rules = (type(each.rules).__module__ for each in (game, game.base) if each)
    sources = compiler.sources_of(*rules, GameType.__module__, *filter(None, [trainer]))
    name = f"{game.rules.slug}{'-trainer' if trainer else ''}-{compiler.fingerprint(sources)}"
    if folder := _writable(cache_dir() / name):
        compiler.sweep_beside(folder)
    return folder or _spare_dir(cache_dir() / name)


def _writable(folder: Path) -> Path | None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


@cache
def _spare_dir(unwritable: Path) -> Path:
    """Numba will not even read from a folder that it cannot write to, so what is there is copied."""
    spare = Path(tempfile.mkdtemp(prefix=f"cardpost-{unwritable.name}-"))
    atexit.register(shutil.rmtree, spare, ignore_errors=True)
    if compiler.is_compiled(unwritable):
        for file in filter(Path.is_file, unwritable.rglob("*")):
            copy = spare / file.relative_to(unwritable)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
    else:
        logger.warning("%s cannot be written to, so the AI is compiled again at every start.", cache_dir())
    return spare
