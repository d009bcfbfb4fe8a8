"""Following one game."""

import asyncio
import time
from collections.abc import Callable

import msgspec
from django.http import HttpResponse

from config.core.db import sql
from games.db import clubs, notices, queries, store
from games.db.events import Entry
from games.db.store import Notice
from games.live.credentials import Credential
from games.live.followers import Follower, frame, read_together
from games.models import Game

EVENTS_AT_A_TIME = 200
UNSENT_SECONDS = 0.1
TRUSTED_SECONDS = 1.0
"""After its view has checked a token, unless that is doubted. A stream's is checked no more often."""
CAN_WAIT = "cardpost.can_wait"
"""In the environ of a request whose server keeps it open if its view asks."""
WAITED = "cardpost.waited"
"""In the environ of a request that is asked again, the long poll that it waited with."""


def news_of(game: Game, after: int) -> Notice:
    # Later events are left out: the seats may have changed hands since this snapshot.
    limit = min(EVENTS_AT_A_TIME, game.seq - after)
    return store.notice_of(game, queries.entries_after(game.id, after, limit))


def latest_seq(game_id: str) -> int:
    """Every long poll asks this, and so does every stream after an outage. The ORM costs ten times as much."""
    [(seq,)] = sql.rows("SELECT seq FROM games_game WHERE id = %s", [game_id])
    return seq


def _news_after(game_id: str, after: int) -> Notice | None:
    game = store.read(game_id) if latest_seq(game_id) != after else None
    return news_of(game, after) if game else None


class GameStream(Follower):
    def __init__(
        self, game_id: str, caller: str, credential: Credential | None, after: int, *, linger: bool = False
    ) -> None:
        super().__init__(game_id, caller, credential)
        self.after, self.linger = after, linger
        self.club_id: str | None = None
        self.is_admitted = False
        """For good, as to a board of a tournament that has closed."""

    def watch_as_member(self, club_id: str) -> None:
        """It then lasts only as long as the membership, which may have ended since the view looked."""
        self.club_id = club_id
        self.doubt()

    def is_still_allowed(self) -> bool:
        if self.club_id and not (
            self.credential and clubs.is_member(self.credential.account_id, self.club_id)
        ):
            return False
        return super().is_still_allowed()

    def take(self, notice: Notice) -> bytes:
        viewer_id = self.credential.account_id if self.credential else None
        if not (self.club_id or self.is_admitted or notice.is_visible_to(viewer_id)):
            self.lose_access()
            return b""
        text, seat = "", notice.seat_of(viewer_id)
        last = notice.seq if self.linger else notice.end_seq or notice.seq
        for entry in notice.entries or ():
            if entry.seq == self.after + 1 <= last:
                text += frame(entry.seq, entry.json_for(seat))
                self.after = entry.seq
        if self.after < last:
            self.nudge()
        elif notice.has_ended and not self.linger:
            self.end()
        return text.encode()

    async def catch_up(self) -> bytes:
        notice = await read_together(_news_after, self.topic, self.after)
        return self.take(notice) if notice else b""


class LongPoll(Follower):
    """It sends nothing itself: once there is news, its view is asked again."""

    def __init__(
        self, game_id: str, caller: str, credential: Credential | None, after: int, seconds: float
    ) -> None:
        super().__init__(game_id, caller, credential)
        self.after, self.seconds = after, seconds
        self.ask_again = False

    def begin(self) -> None:
        """Its wait starts, on the event loop."""

    def take(self, notice: Notice) -> bytes:
        if notice.seq > self.after or notice.has_ended:
            self._finish()
        return b""

    async def catch_up(self) -> bytes:
        if await read_together(latest_seq, self.topic) > self.after:
            self._finish()
        return b""

    def doubt(self) -> None:
        """The view checks the token before anything is shown."""

    def lose_access(self) -> None:
        self._finish()

    def _finish(self) -> None:
        self.ask_again = True
        self.end()


class TurnPoll(LongPoll):
    """The wait after a move. It sleeps through the others' moves, and keeps their events for the answer.

    `show` draws the answer from `game` and `entries` with no query, where the view is not asked again or fails.
    """

    def __init__(
        self,
        game: Game,
        seat: int,
        caller: str,
        credential: Credential | None,
        entries: list[Entry],
        seconds: float,
        show: Callable[[Game, list[Entry]], HttpResponse],
    ) -> None:
        super().__init__(game.id, caller, credential, game.seq, seconds)
        self.game, self.seat, self.entries, self.show = game, seat, entries, show
        self._trusted_until = time.monotonic() + TRUSTED_SECONDS
        self.unsent: notices.Notices = ()
        """The move's own notice, where nobody else is likely to listen. The next one mostly makes it needless."""
        self._sending: asyncio.TimerHandle | None = None

    def begin(self) -> None:
        if self.unsent:
            self._sending = asyncio.get_running_loop().call_later(UNSENT_SECONDS, notices.send, self.unsent)

    def take(self, notice: Notice) -> bytes:
        for entry in notice.entries or ():
            if entry.seq == self.entries[-1].seq + 1:
                self.entries.append(entry)
        if notice.seq > self.after:
            self.after, self.ask_again = notice.seq, True
            if self._sending:
                self._sending.cancel()
            if notice.awaited == self.seat or notice.has_ended:
                self.ask_again = not self._take_step(notice)
                self.end()
        return b""

    def _take_step(self, notice: Notice) -> bool:
        """Bring the game up to date, if the notice is enough. A role in a club changes with no new revision."""
        game, is_trusted = self.game, time.monotonic() < self._trusted_until
        if not (notice.step and is_trusted and not game.club_id):
            return False
        revision, written = notice.step
        if (revision, self.entries[-1].seq) != (game.revision, notice.seq):
            return False
        vars(game).update(msgspec.structs.asdict(written), revision=revision + 1)
        return True

    def doubt(self) -> None:
        self._trusted_until = 0

    async def catch_up(self) -> bytes:
        notice = await read_together(_news_after, self.topic, self.after)
        return self.take(notice) if notice else b""
