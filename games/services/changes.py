"""The one way a stored game changes: read it, edit it in memory, and write it unless somebody was quicker.

The write stores the state, the events and whatever is now owed together. Only then is anybody told.
"""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec

import msgspec
from django.db import transaction

from accounts import metrics, queue
from games import state_formats, store, timing, updates
from games.engine.happenings import Told
from games.events import Entry
from games.models import Game, Seat

P = ParamSpec("P")

RESEND_AFTER = timedelta(seconds=5)
"""How long a message to the workers gets before the sweep sends another."""
_FAR_OFF = timedelta(minutes=10)


class Change:
    def __init__(self, game: Game, now: datetime) -> None:
        self.game = game
        self.now = now
        self.touched = False
        """Set it to store a change that is only to the columns that `store.write` always writes."""
        self.news: dict[str, updates.News] = {}
        """By account id, what this change means for those to whom it is more than a change."""
        self._reseated: set[str] = set()
        self._entries: list[Entry] = []
        self._columns: dict[str, Any] = {}
        self._seats: dict[int, dict[str, Any]] = {}
        self._debts: list[Callable[[], object]] = []

    def set(self, **columns: Any) -> None:
        for name, value in columns.items():
            setattr(self.game, name, value)
        self._columns |= columns

    def set_seat(self, seat: Seat, **columns: Any) -> None:
        if "account" in columns:
            self._reseated.update(account.id for account in (seat.account, columns["account"]) if account)
        for name, value in columns.items():
            setattr(seat, name, value)
        self._seats.setdefault(seat.id, {}).update(columns)

    def set_state(self, state: Any) -> None:
        game = self.game
        game.state, game.turn = state, game.rules.turn(state)
        game.state_json, game.state_format = state_formats.dump(state), state_formats.CURRENT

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
        head = {"seq": game.seq, "type": None, "version": game.version, "turn": game.turn, "at": self.now}
        public_json = msgspec.json.encode({**head, **fields}).decode()
        private_json = msgspec.json.encode(private).decode() if private else ""
        self._entries.append(Entry(game.seq, game.version, mover, named or "", public_json, private_json))

    def tell_happening(self, told: Told) -> None:
        self.tell(msgspec.to_builtins(told.public), told.private)

    def owe(self, debt: Callable[[], object]) -> None:
        """Run this in the transaction that stores the change."""
        self._debts.append(debt)

    def save(self) -> bool:
        has_more = self._columns or self._seats or self._debts
        if not (has_more or self._entries or self.touched):
            return True
        game = self.game
        machine_moves = timing.machine_is_to_move(game)
        game.wake_at = self.now + RESEND_AFTER if machine_moves else self._wake_at()
        if not (self._write_everything() if has_more else self._write()):
            return False
        game.revision += 1
        metrics.MOVES.inc(sum(entry.mover is not None for entry in self._entries))
        if machine_moves:
            transaction.on_commit(lambda: wake(game.id))
        return True

    def _wake_at(self) -> datetime | None:
        due, present = timing.next_due(self.game), self.game.wake_at
        # Waking early does no harm, and a row whose indexed columns stay the same is cheaper to update.
        return present if due and present and self.now + _FAR_OFF < present < due else due

    def _write(self) -> bool:
        owed = updates.updates_of(self.game, self.news, self._reseated, self.now) if self._entries else ()
        return store.write(self.game, self._entries, owed)

    @transaction.atomic
    def _write_everything(self) -> bool:
        if not self._write():
            return False
        if self._columns:
            Game.objects.filter(id=self.game.id).update(**self._columns)
        for seat_id, columns in self._seats.items():
            Seat.objects.filter(id=seat_id).update(**columns)
        for debt in self._debts:
            debt()
        return True


def wake(game_id: str) -> None:
    queue.send("games.tasks.advance_game", game_id, queue.Lane.MOVES)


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
