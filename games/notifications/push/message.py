"""What a push says. It is written when it is sent, and names no card."""

from datetime import datetime, timedelta

import msgspec
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.emails import language_of
from accounts.models import Account
from games.db import queries, store, talk
from games.models import Departure, Device, Game, Kind, Outcome, Seat, Status, deadlines
from games.notifications import letters
from games.notifications.notification import OF_A_TOURNAMENT, Topic

TYPES = {
    Topic.YOUR_TURN: "game.your_turn",
    Topic.MESSAGE: "game.message",
    Topic.INVITED: "game.invited",
    Topic.TIME_RUNNING_OUT: "game.time_running_out",
    Topic.FINISHED: "game.finished",
    Topic.ROUND_STARTED: "tournament.round_started",
    Topic.TOURNAMENT_OVER: "tournament.finished",
    Topic.NEW_TOURNAMENT: "tournament.created",
    Topic.MADE_ORGANISER: "club.made_organiser",
    Topic.REMOVED: "club.removed",
}
_TOPICS = {type: topic for topic, type in TYPES.items()}
LONGEST_LIFE = timedelta(days=7)
QUOTED_LENGTH = 200


class News(msgspec.Struct):
    """What a job stores."""

    type: str
    account_id: str
    at: datetime
    game_id: str = ""
    version: int = 0
    inviter_id: str | None = None
    club_id: str | None = None
    tournament_id: str | None = None


class Message(msgspec.Struct, omit_defaults=True):
    type: str
    title: str
    body: str
    game_id: str | None
    url: str
    badge: int
    club_id: str | None = None
    tournament_id: str | None = None

    @property
    def tag(self) -> str:
        """A newer push replaces an older one with the same tag. Talk must not replace a turn."""
        subject = str(self.game_id or self.tournament_id or self.club_id)
        return f"{subject}:talk" if self.type == TYPES[Topic.MESSAGE] else subject


def compose(news: News, device: Device, now: datetime) -> tuple[Message, int] | None:
    """The message, and the seconds for which a service is to keep it. None if the news is no longer true."""
    if news.club_id:
        return _of_club(news, device, news.club_id)
    game, topic, account = store.read(news.game_id), _TOPICS[news.type], device.account
    seat = next((seat for seat in game.seats if seat.account_id == news.account_id), None) if game else None
    if game and topic is Topic.MESSAGE:
        return _latest_unread(news, device, game)
    if not (game and seat and _is_true(topic, news, game, seat)):
        return None
    life = min((deadlines.deadline(game) or now + LONGEST_LIFE) - now, LONGEST_LIFE)
    if life <= timedelta(0):
        return None
    if topic in OF_A_TOURNAMENT:
        message = _of_tournament(news, device, game)
    else:
        with translation.override(language_of(account)):
            message = _addressed(news, device, game, *_words(topic, news, game, seat))
    return (message, int(life.total_seconds())) if message else None


def _of_tournament(news: News, device: Device, game: Game) -> Message | None:
    if not (letter := letters.of_tournament(topic := _TOPICS[news.type], device.account, game)):
        return None
    page = letter.url if topic is Topic.TOURNAMENT_OVER else ""
    message = _addressed(news, device, game, letter.subject, letter.paragraphs[0], page)
    return msgspec.structs.replace(message, tournament_id=game.tournament_id)


def _of_club(news: News, device: Device, club_id: str) -> tuple[Message, int] | None:
    if not (letter := letters.of_club(_TOPICS[news.type], device.account, club_id, news.tournament_id)):
        return None
    title, body, badge = (
        letter.subject,
        letter.paragraphs[0],
        queries.games_waiting_on(device.account).count(),
    )
    message = Message(news.type, title, body, None, letter.url, badge, club_id, news.tournament_id)
    return message, int(LONGEST_LIFE.total_seconds())


def _latest_unread(news: News, device: Device, game: Game) -> tuple[Message, int] | None:
    """It is looked up now, so the job keeps no copy, and nothing is sent that was read or hidden meanwhile."""
    said = talk.unread_by(device.account).filter(game=game.id).order_by("seq").last()
    if said is None:
        return None
    with translation.override(language_of(device.account)):
        name = letters.marked(said.author.username, said.author.bot)
        about = {"name": name, "game": game.rules.name.render(_)}
        title = _("%(name)s wrote in %(game)s") % about
        body = said.words[:QUOTED_LENGTH] + "…" * (len(said.words) > QUOTED_LENGTH)
    return _addressed(news, device, game, title, body), int(LONGEST_LIFE.total_seconds())


def _addressed(news: News, device: Device, game: Game, title: str, body: str, page: str = "") -> Message:
    link = device.app and device.app.link_to(game.id)
    url = link or page or f"{settings.PUBLIC_URL}/games/{game.id}"
    badge = queries.games_waiting_on(device.account).count()
    return Message(news.type, title, body, game.id, url, badge)


def _is_true(topic: Topic, news: News, game: Game, seat: Seat) -> bool:
    if topic is Topic.INVITED:
        return game.status == Status.WAITING and seat.kind == Kind.INVITE and not _was_declined(game, seat)
    return topic in (Topic.FINISHED, *OF_A_TOURNAMENT) or (
        game.version == news.version and deadlines.person_on_turn(game) is seat
    )


def _was_declined(game: Game, seat: Seat) -> bool:
    """Asking for the same rematch again and again rings no phone."""
    declined = Departure.objects.filter(account_id=seat.account_id)
    return bool(game.rematch_of_id) and declined.filter(game__rematch_of=game.rematch_of_id).exists()


def _words(topic: Topic, news: News, game: Game, seat: Seat) -> tuple[str, str]:
    about = {"game": game.rules.name.render(_), "others": letters.others_at(game, seat.account_id)}
    match topic:
        case Topic.YOUR_TURN:
            title, body = _("Your turn in %(game)s"), _("Your game with %(others)s is waiting for you.")
        case Topic.INVITED:
            inviter = Account.objects.get(id=str(news.inviter_id))
            about["name"] = letters.marked(inviter.username, inviter.bot)
            title = _("%(name)s invites you to play %(game)s")
            body = _("%(name)s has kept a seat for you in a game of %(game)s.")
        case Topic.TIME_RUNNING_OUT if deadlines.deadline(game):
            title = _("Your time is running out in %(game)s")
            body = _("Move soon, or a stand-in will make this move for you.")
        case Topic.TIME_RUNNING_OUT:
            title = _("Your game of %(game)s is about to be lost")
            body = _("Move soon, or the game will end as a loss for you.")
        case _ if seat.outcome == Outcome.WON:
            title, body = _("Your game of %(game)s is over"), _("You won your game with %(others)s.")
        case _:
            title, body = _("Your game of %(game)s is over"), _("See how your game with %(others)s ended.")
    return title % about, body % about
