"""The words of emails. A game's are written from events as the reader's own seat sees them.

A push of a tournament's or a club's news has the same words as its letter.
"""

from collections.abc import Mapping
from datetime import datetime

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.emails import game_link, language_of, send_letter
from accounts.models import Account
from config.core.mail.letters import Letter
from games.db import queries
from games.models import Club, Game, Membership, Seat, Tournament, deadlines
from games.notifications.notification import Topic

MOST_LINES = 40


def marked(name: str, is_bot: bool) -> str:
    return _("%(name)s (bot)") % {"name": name} if is_bot else name


def others_at(game: Game, account_id: str | None) -> str:
    return ", ".join(
        marked(seat.shown_name, seat.is_bot) for seat in game.seats if seat.account_id != account_id
    )


def send_turn(account: Account, game: Game, seat: Seat, *, after: int) -> None:
    with translation.override(language_of(account)):
        others = others_at(game, account.id)
        paragraphs = [
            _("It is your turn in your game of %(game)s with %(others)s.") % _about(game, others=others)
        ]
        if deadline := deadlines.deadline(game):
            paragraphs.append(_("Your time runs out at %(time)s.") % {"time": _time(deadline)})
        if lines := _news(game, seat, after):
            paragraphs.append(_("Since your last move:") if after else _("So far:"))
        subject = _("Your turn in %(game)s") % _about(game)
        letter = Letter(subject, paragraphs, _("Make your move"), game_link(account, game.id), lines)
        send_letter(account, letter, key=f"turn-{game.id}-{game.version}")


def send_reminder(account: Account, game: Game) -> None:
    with translation.override(language_of(account)):
        if due := deadlines.deadline(game):
            subject = _("Your time is running out in %(game)s")
            text = _("Unless you move by %(time)s, a stand-in will make this move for you.")
        elif due := deadlines.forfeit_at(game):
            subject = _("Your game of %(game)s is about to be lost")
            text = _("Unless you move by %(time)s, the game will end as a loss for you.")
        else:
            return
        link = game_link(account, game.id)
        letter = Letter(subject % _about(game), [text % {"time": _time(due)}], _("Make your move"), link)
        send_letter(account, letter, key=f"reminder-{game.id}-{game.version}")


def send_stand_in(account: Account, game: Game, version: int) -> None:
    with translation.override(language_of(account)):
        subject = _("A stand-in has your seat in %(game)s") % _about(game)
        text = _(
            "You did not move in time, so a stand-in took over. Until the game ends, you can take your seat back."
        )
        letter = Letter(subject, [text], _("Open the game"), game_link(account, game.id))
        send_letter(account, letter, key=f"stand-in-{game.id}-{version}")


def send_invitation(account: Account, game: Game, inviter: Account) -> None:
    with translation.override(language_of(account)):
        about = _about(game, name=marked(inviter.username, inviter.bot))
        subject = _("%(name)s invites you to play %(game)s") % about
        text = _("%(name)s has kept a seat for you in a game of %(game)s.") % about
        letter = Letter(subject, [text], _("Accept or decline"), game_link(account, game.id))
        send_letter(account, letter, key=f"invitation-{game.id}-{account.id}")


def of_tournament(topic: Topic, account: Account, game: Game) -> Letter | None:
    """None if it is no longer true."""
    tournament = game.tournament
    if tournament is None or (topic is Topic.ROUND_STARTED and game.has_ended):
        return None
    with translation.override(language_of(account)):
        about: dict[str, object] = {"name": tournament.title, "round": tournament.round}
        if topic is Topic.ROUND_STARTED:
            text = _("You are at a table with %(others)s.") % {"others": others_at(game, account.id)}
            subject = _("%(name)s: round %(round)s has started") % about
            return Letter(subject, [text], _("Open the game"), game_link(account, game.id))
        about |= {"rank": tournament.entrants.get(account=account).rank, "entrants": tournament.entrant_count}
        subject, text = (
            _("%(name)s has finished") % about,
            _("Your rank is %(rank)s of %(entrants)s.") % about,
        )
        return Letter(subject, [text], _("See the standings"), _page(f"tournaments/{tournament.id}"))


def of_club(topic: Topic, account: Account, club_id: str, tournament_id: str | None) -> Letter | None:
    """None if it is no longer true."""
    club = Club.objects.filter(id=club_id).first()
    member = Membership.objects.filter(club=club_id, account=account).first()
    tournament = Tournament.objects.filter(id=tournament_id).first()
    with translation.override(language_of(account)):
        about = {"club": club and club.name}
        if topic is Topic.NEW_TOURNAMENT and member and tournament and not tournament.has_closed:
            return _announcement(tournament, about)
        if topic is Topic.MADE_ORGANISER and member and member.organiser:
            subject = _("You are now an organiser of %(club)s") % about
            text = _("You can invite and remove members, set up tables and hold tournaments.")
            return Letter(subject, [text], _("Open the club"), _page(f"clubs/{club_id}"))
        if topic is Topic.REMOVED and club and not member:
            subject = _("You are no longer a member of %(club)s") % about
            text = _("An organiser has removed you. Your games that have started go on.")
            return Letter(subject, [text], _("See your games"), _page("games"))
    return None


def _announcement(tournament: Tournament, about: Mapping[str, object]) -> Letter:
    if tournament.is_swiss:
        text, time = _("Enter to play %(game)s. The first round starts at %(time)s."), tournament.starts_at
    else:
        assert tournament.ends_at is not None
        text, time = _("Enter to play %(game)s. It is open until %(time)s."), tournament.ends_at
    gaps = {**about, "name": tournament.name, "game": tournament.rules.name.render(_), "time": _time(time)}
    subject = _("%(club)s has a new tournament: %(name)s") % gaps
    return Letter(subject, [text % gaps], _("Open the tournament"), _page(f"tournaments/{tournament.id}"))


def _page(path: str) -> str:
    return f"{settings.PUBLIC_URL}/#/{path}"


def _news(game: Game, seat: Seat, after: int) -> list[str]:
    names = [other.shown_name for other in game.seats]
    entries = queries.entries_after(game.id, max(after, game.seq - MOST_LINES), MOST_LINES)
    phrases = (game.rules.describe(entry.seen_by(seat.number), names) for entry in entries)
    return [phrase.render(_) for phrase in phrases if phrase]


def _about(game: Game, **more: str) -> dict[str, str]:
    return {"game": game.rules.name.render(_), **more}


def _time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
