"""What happens in a game with nobody calling the API: AI turns, deadlines, reminders and expiry."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta

from config.core import metrics
from config.core.jobs import broker, outbox
from config.core.jobs.leases import Lease
from games.ai import searchers
from games.catalog import CATALOG
from games.db import notices, store
from games.models import Game, Kind, Seat, Status, deadlines
from games.notifications.notification import Topic
from games.services import changes
from games.services.changes import Change, revises
from games.services.lobby import host_actions
from games.services.play import forced_moves, game_end, machine_moves

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]
Step = Callable[[Game, Clock], Game | None]
"""It returns the game if a machine is still to move, and no other task has been sent for that."""

PACE_SECONDS = 0.3
"""With two or more people at the table, every machine move takes this long, so none shows that it was forced."""
QUICK_SECONDS = 0.25
"""With one person, the machine moves that are chosen in this time are stored together."""
LONGEST_RUN_SECONDS = 1.0
"""A run that goes on for longer, as when a stand-in has the person's seat, makes way for other games."""
SWEEP_BATCH = 500
LONGEST_BACK_OFF = timedelta(minutes=5)
LEASE = timedelta(seconds=4)
"""Shorter than the sweep's wait, so that the first message after a worker's death finds the game free."""
LONGEST_ATTEMPT = timedelta(minutes=1)
SEARCHES = 3
"""Attempts at one turn, after which the rule of thumb plays the rest of the game."""


def sweep(*, now: datetime) -> int:
    """Queue the games whose time has come, and then those in which a machine still has to think."""
    found = store.claim_due(now, now + changes.RESEND_AFTER, SWEEP_BATCH)
    if not found:
        return 0
    players, on_the_clock = defaultdict(list), set()
    people = Seat.objects.filter(game__in=found, kind=Kind.HUMAN)
    for game_id, account_id, number, stand_in, turn in people.values_list(
        "game", "account", "number", "stand_in", "game__turn"
    ):
        players[game_id].append(account_id)
        if turn is None or (turn == number and not stand_in):
            on_the_clock.add(game_id)
    for game_id in sorted(found, key=lambda game_id: game_id not in on_the_clock):
        changes.wake(game_id, players[game_id], urgent=game_id in on_the_clock)
    return len(found)


@notices.direct()
def advance(*, game_id: str, clock: Clock) -> None:
    """Do whatever is due. It is safe to call at any time, and twice at once."""
    until = time.monotonic() + LONGEST_RUN_SECONDS
    while game := _attempt(game_id, clock):
        if time.monotonic() > until:
            changes.wake(game_id, changes.players_of(game))
            return


def _attempt(game_id: str, clock: Clock) -> Game | None:
    now = clock()
    # While an AI is being loaded, a game may have to wait for its own, which is no attempt.
    is_ready = not any(map(searchers.is_on_its_way, CATALOG.values()))
    game, has_begun = store.read_and_begin(game_id, now + LEASE) if is_ready else (store.read(game_id), False)
    if game is None:
        return None
    version, attempt = game.version, game.failures + (not has_begun)
    try:
        if forced_moves.postpone(game, now):
            return None
        step = _due_step(game, now)
        if step and (has_begun or store.begin_attempt(game, now, now + LEASE)):
            attempt = game.failures
            if attempt > SEARCHES:
                # In advance, so that a game that kills its worker every time does so ever more rarely.
                as_read = Game.objects.filter(id=game_id, revision=game.revision)
                as_read.update(wake_at=now + _back_off(attempt))
            with Lease(Game, game_id, ["leased_until"], LEASE, now, now + LONGEST_ATTEMPT):
                return step(game, clock)
    except Exception as error:
        _report(game_id, version, attempt, error, clock())
    return None


def _due_step(game: Game, now: datetime) -> Step | None:
    if deadlines.machine_is_to_move(game) or _has_come(deadlines.deadline(game), now):
        # The sweep asks again, and no thread is held meanwhile.
        must_wait = searchers.is_on_its_way(CATALOG[game.type]) and _rates_the_mover(game)
        # Every entrant of a duplicate must meet the same AI, however long it takes.
        must_wait |= bool(game.board) and not _is_at_full_strength(game)
        return None if must_wait else _take_turn
    if game.wake_at and game.wake_at <= now + changes.RESEND_AFTER:
        return _look_at_the_time
    return None


def _rates_the_mover(game: Game) -> bool:
    assert game.turn is not None
    return machine_moves.is_rated_on(game, game.seats[game.turn])


def _take_turn(game: Game, clock: Clock) -> Game | None:
    if game.failures > SEARCHES and not (game.by_rule_of_thumb or game.board):
        log.error("The AI of game %s keeps failing, so the rule of thumb plays the rest of it", game.id)
        metrics.AI_FALLBACKS.inc()
        game.by_rule_of_thumb = True
        Game.objects.filter(id=game.id).update(by_rule_of_thumb=True)
    # A clock's move ends its task, which other clocks may be waiting behind.
    is_run = len(game.people) <= 1 and deadlines.machine_is_to_move(game)
    # One move at a time finds the turn that fails, and the one that must wait for the real AI.
    is_wary = game.failures > 1 or searchers.is_on_its_way(CATALOG[game.type])
    in_character = _is_at_full_strength(game) and not game.by_rule_of_thumb
    version, due = game.version, clock() + timedelta(seconds=PACE_SECONDS)
    moves = machine_moves.choose(game, for_seconds=QUICK_SECONDS if is_run and not is_wary else 0)
    if len(game.people) > 1 and clock() < due:
        # The move is chosen before the pause and not after it, where the time that it took would show.
        broker.send(
            "games.tasks.make_paced_move",
            args=[game.id, version, machine_moves.seal(game, moves[0]), in_character],
            eta=due,
            headers=broker.share(changes.players_of(game), urgent=True),
        )
        return None
    game = machine_moves.make(
        game, clock(), version=version, moves=moves, in_character=in_character, wakes=not is_run
    )
    return game if is_run and deadlines.machine_is_to_move(game) else None


@notices.direct()
def make_paced_move(*, game_id: str, version: int, sealed: str, in_character: bool, clock: Clock) -> None:
    """The end of the attempt that chose the move, whose lease has kept other workers away."""
    game = store.read(game_id)
    if game is None or game.version != version:
        return
    attempt = max(1, game.failures)
    try:
        moves = [machine_moves.unseal(game, sealed)]
        machine_moves.make(game, clock(), version=version, moves=moves, in_character=in_character)
    except Exception as error:
        _report(game_id, version, attempt, error, clock())


def _is_at_full_strength(game: Game) -> bool:
    return searchers.ready(CATALOG[game.type])


def _has_come(moment: datetime | None, now: datetime) -> bool:
    return moment is not None and moment <= now


def _look_at_the_time(game: Game, clock: Clock) -> None:
    _keep_time(game, clock())


@revises
def _keep_time(change: Change) -> None:
    game, now = change.game, change.now
    # Saving sets the next time to wake, even when this one was early.
    change.touched, game.failures = True, 0
    if game.status == Status.WAITING:
        if _has_come(game.fill_at, now):
            change.set(fill_at=None)
            host_actions.fill_open_seats(change)
        elif _has_come(deadlines.expires_at(game), now):
            game_end.cancel(change, "expired")
    elif game.turn is not None and _has_come(deadlines.reminder_at(game), now):
        game.reminded_at = now
        change.notify(Topic.TIME_RUNNING_OUT, game.seats[game.turn])
    elif game.turn is not None and _has_come(deadlines.forfeit_at(game), now):
        game_end.forfeit(change, [game.turn], "forfeit")


def _back_off(attempt: int) -> timedelta:
    return min(outbox.back_off(attempt), LONGEST_BACK_OFF)


def _report(game_id: str, version: int, attempt: int, error: Exception, now: datetime) -> None:
    """Only the error's type is kept, because its text might name a hidden card."""
    log.error("Game %s could not be advanced", game_id, exc_info=error)
    Game.objects.filter(id=game_id, version=version, wake_at__isnull=False).update(
        failures=attempt, last_error=type(error).__name__, leased_until=None, wake_at=now + _back_off(attempt)
    )
