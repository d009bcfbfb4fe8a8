from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from accounts.models import Account
from games.models import Game, Message, Seat


class Topic(Enum):
    YOUR_TURN = auto()
    MESSAGE = auto()
    INVITED = auto()
    TIME_RUNNING_OUT = auto()
    REPLACED = auto()
    FINISHED = auto()
    ROUND_STARTED = auto()
    TOURNAMENT_OVER = auto()
    NEW_TOURNAMENT = auto()
    MADE_ORGANISER = auto()
    REMOVED = auto()


OF_A_TOURNAMENT = (Topic.ROUND_STARTED, Topic.TOURNAMENT_OVER)
"""Each goes with one of the entrant's games."""


@dataclass(frozen=True, slots=True)
class Notification:
    """Something that the person in one seat is to be told, on every channel that they use."""

    topic: Topic
    game: Game
    seat: Seat
    at: datetime
    inviter: Account | None = None
    message: Message | None = None

    @property
    def person(self) -> Account:
        return self.seat.person


@dataclass(frozen=True, slots=True)
class ClubNotification:
    """The same, for a club's news, which has no seat."""

    topic: Topic
    person: Account
    club_id: str
    at: datetime
    tournament_id: str | None = None

    @property
    def key(self) -> str:
        return f"{self.person.id}:{self.tournament_id or self.club_id}"


AnyNotification = Notification | ClubNotification
