"""The one way a stored game changes: read it, edit it in memory, and write it unless somebody was quicker.

The write stores the state, the events and the jobs that follow together. Only then is anybody told.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import msgspec
from django.db import transaction

from accounts.models import Account
from config.core import metrics
from config.core.jobs import broker
from games.db import store
from games.db.events import Entry
from games.engine.happenings import Told
from games.models import Game, Seat, deadlines
from games.notifications import dispatch, stream
from games.notifications.notification import Notification, Topic

P = ParamSpec("P")
_More = list[tuple[Game | Seat, dict[str, Any]]]
"""Rows, each with its changed columns that `store.write` does not write."""

RESEND_AFTER = timedelta(seconds=5)
"""How long a message to the workers gets before the sweep sends another."""
_FAR_OFF = timedelta(minutes=10)


_COLUMNS = {model: {field.attname for field in model._meta.concrete_fields} for model in (Game, Seat)}
_UNSEEN = frozenset({"wake_at", "fill_at", "failures", "last_error", "timeouts", "hinted"})
"""Columns that no answer depends on. Any other is taken to change one, so a new column cannot change in silence."""


class Change:
    """Whatever is assigned to a column of `game` or of one of its seats is stored by `save`.

    If that changes the game's answer and no event says so, `save` adds one.
    """

    __slots__ = ("_as_read", "_entries", "_game", "_notifications", "_steps", "now", "touched", "wakes")

    def __init__(self, game: Game, now: datetime) -> None:
        self._game = game
        self.now = now
        self.touched = False
        """Set it to store a new revision even if no column has changed. Nobody is told."""
        self.wakes = True
        """Cleared by a worker that goes on to the next machine move itself."""
        rows: list[Game | Seat] = [*game.seats, game]
        self._as_read = [(row, vars(row).copy()) for row in rows]
        self._entries: list[Entry] = []
        self._notifications: list[Notification] = []
        self._steps: list[Callable[[], object]] = []

    @property
    def game(self) -> Game:
        return self._game

    @property
    def entries(self) -> Sequence[Entry]:
        return self._entries

    def set(self, **columns: Any) -> None:
        for name, value in columns.items():
            setattr(self._game, name, value)

    def set_seat(self, seat: Seat, **columns: Any) -> None:
        for name, value in columns.items():
            setattr(seat, name, value)

    def set_state(self, state: Any) -> None:
        self.set(state=state, turn=self._game.rules.turn(state))

    def tell(
        self,
        fields: Mapping[str, Any],
        private: Mapping[int, Any] | None = None,
        *,
        mover: int | None = None,
        named: str | None = None,
    ) -> None:
        game = self.game
        game.seq += 1
        game.updated_at = self.now
        head = {"seq": game.seq, "type": None, "version": game.version, "turn": game.turn, "at": self.now}
        public_json = msgspec.json.encode({**head, **fields}).decode()
        private_json = msgspec.json.encode(private).decode() if private else ""
        self._entries.append(Entry(game.seq, game.version, mover, named or "", public_json, private_json))

    def tell_happening(self, told: Told) -> None:
        self.tell(msgspec.to_builtins(told.public), told.private)

    def tell_changed(self) -> None:
        """It does not say what changed or for whom: everybody gets every event, and some things are private."""
        self.tell({"type": "changed"})

    def notify(self, topic: Topic, seat: Seat, inviter: Account | None = None, **about: Any) -> None:
        notification = Notification(topic, self._game, seat, self.now, inviter, **about)
        self._notifications.append(notification)
        if dispatch.is_wanted(notification):
            self.on_save(lambda: dispatch.send(notification))

    def on_save(self, step: Callable[[], object]) -> None:
        """Run this in the transaction that stores the change."""
        self._steps.append(step)

    def save(self) -> bool:
        game, game_as_read = self._game, self._as_read[-1][1]
        if not self._entries and any(columns.keys() - _UNSEEN for _, _, columns in self._edits()):
            self.tell_changed()
        if self._entries and game_as_read["ended_at"] and game.end_seq is None:
            game.end_seq = game_as_read["seq"]
        edits = self._edits()
        if not (edits or self._steps or self.touched):
            return True
        machine_moves = deadlines.machine_is_to_move(game)
        game.wake_at = self.now + RESEND_AFTER if machine_moves else self._wake_at()
        more = [(row, rest) for row, _, columns in edits if (rest := _beyond_a_move(row, columns))]
        reseated = {
            id
            for _, read, new in edits
            if "account_id" in new
            for id in (read["account_id"], new["account_id"])
            if id
        }
        needs_transaction = more or self._steps
        if not (self._write_everything(more, reseated) if needs_transaction else self._write(more, reseated)):
            return False
        game.revision += 1
        metrics.MOVES.inc(sum(entry.mover is not None for entry in self._entries))
        if machine_moves and self.wakes:
            transaction.on_commit(lambda: wake(game.id, players_of(game)))
        return True

    def _edits(self) -> list[tuple[Game | Seat, dict[str, Any], dict[str, Any]]]:
        return [(row, read, columns) for row, read in self._as_read if (columns := _assigned(row, read))]

    def _wake_at(self) -> datetime | None:
        due, present = deadlines.next_due(self.game), self.game.wake_at
        # Waking early does no harm, and a row whose indexed columns stay the same is cheaper to update.
        return present if due and present and self.now + _FAR_OFF < present < due else due

    def _write(self, more: _More, reseated: Collection[str]) -> bool:
        game, entries = self._game, self._entries
        updates = stream.updates_of(game, self._notifications, reseated, self.now) if entries else ()
        return store.write(game, entries, updates, not more)

    @transaction.atomic
    def _write_everything(self, more: _More, reseated: Collection[str]) -> bool:
        if not self._write(more, reseated):
            return False
        # Seats are emptied before others are filled, because nobody may have two at one table.
        for row, columns in sorted(more, key=lambda edit: edit[1].get("account_id") is not None):
            # At a game's end most seats change alike, and the first stands for them all.
            alike = [other.id for other, its in more if type(other) is type(row) and its == columns]
            if row.id == alike[0]:
                type(row).objects.filter(id__in=alike).update(**columns)
        for step in self._steps:
            step()
        return True


def _assigned(row: Game | Seat, as_read: dict[str, Any]) -> dict[str, Any]:
    if (present := vars(row)) == as_read:
        return {}
    columns = _COLUMNS[type(row)]
    return {
        name: value for name, value in present.items() if name in columns and as_read.get(name, ...) != value
    }


def _beyond_a_move(row: Game | Seat, columns: dict[str, Any]) -> dict[str, Any]:
    """The columns that `store.write` does not write."""
    return (
        columns if isinstance(row, Seat) else {name: columns[name] for name in columns.keys() - store.WRITTEN}
    )


def players_of(game: Game) -> list[str]:
    return [seat.account_id for seat in game.people if seat.account_id]


def wake(game_id: str, players: Sequence[str], *, urgent: bool = False) -> None:
    # A tournament's pacers have no account. All of them share one's turn, or they would crowd people out.
    headers = broker.share(players or ["nobody"], urgent=urgent)
    broker.send("games.tasks.advance_game", args=[game_id], headers=headers)


def revises(edit: Callable[Concatenate[Change, P], None]) -> Callable[Concatenate[Game, datetime, P], Game]:
    """Make a service `(game, now, ...) -> game` of an edit. If it loses a race, it runs again on the new game."""

    @wraps(edit)
    def service(game: Game, now: datetime, /, *args: P.args, **kwargs: P.kwargs) -> Game:
        while True:
            change = Change(game, now)
            edit(change, *args, **kwargs)
            if change.save():
                return game
            newer = store.read(game.id)
            assert newer is not None
            game = newer

    return service


@revises
def tell_changed(change: Change) -> None:
    change.tell_changed()
