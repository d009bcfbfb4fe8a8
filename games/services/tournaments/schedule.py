"""Opening and closing tournaments: an organiser's, and the site's dailies."""

import secrets
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.db import transaction

from accounts.models import Account
from accounts.services import moderation
from config.core import limits
from games import refusals
from games.catalog import CATALOG
from games.db import clubs, tournaments
from games.engine.rules import AnyRules
from games.engine.values import Value
from games.models import Tournament
from games.services import club_news
from games.services.tournaments import progress, tables

DAILY_BOARDS = 4
UNSEALED_AT_ONCE = 200
"""As many boards as a request has time for. The job does those of a larger tournament."""


@transaction.atomic
def create(
    *, account: Account, club_id: str, rules: AnyRules, options: Value, now: datetime, **columns: Any
) -> Tournament:
    clubs.lock(club_id)
    clubs.organiser(account, club_id)
    moderation.require_voice(account)
    unfinished = Tournament.objects.filter(club=club_id).exclude(status=Tournament.Status.FINISHED)
    if unfinished.count() >= limits.OPEN_TOURNAMENTS:
        raise refusals.TOO_MANY_TOURNAMENTS()
    tournament = Tournament.objects.create(club_id=club_id, **_columns(rules, options, now, **columns))
    club_news.enqueue_announcement(tournament_id=tournament.id, maker_id=account.id, now=now)
    progress.wake(tournament.id, now)
    return tournament


def _columns(rules: AnyRules, options: Value, now: datetime, **given: Any) -> dict[str, Any]:
    is_swiss = given["format"] == Tournament.Format.SWISS
    if not is_swiss:
        options = msgspec.structs.replace(options, **rules.board_options or {})
    return {
        "type": rules.slug,
        "status": Tournament.Status.WAITING if is_swiss else Tournament.Status.PLAYING,
        "options_json": msgspec.json.encode(options).decode(),
        "secret": secrets.token_hex(32),
        "created_at": now,
        "starts_at": now,
        **given,
    }


def open_dailies(*, now: datetime) -> None:
    """One for each game that has boards, from midnight to midnight in the site's time zone."""
    zone = ZoneInfo(settings.MONTH_TIME_ZONE)
    day = now.astimezone(zone).date()
    start = datetime.combine(day, time(), zone)
    opened = set(Tournament.objects.filter(day=day).values_list("type", flat=True))
    for rules in (game.rules for game in CATALOG.values()):
        if rules.board_options is not None and rules.slug not in opened:
            daily = {"length": DAILY_BOARDS, "starts_at": start, "ends_at": start + timedelta(days=1)}
            columns = _columns(rules, rules.options_type(), now, format=Tournament.Format.DUPLICATE, **daily)
            with transaction.atomic():
                progress.wake(Tournament.objects.get_or_create(columns, day=day, type=rules.slug)[0].id, now)


def close(*, account: Account, tournament_id: str, now: datetime) -> Tournament:
    tournament = tournaments.visible_tournament(tournament_id, account)
    if tournament.club_id is None:
        raise refusals.NOT_ORGANISER()
    clubs.organiser(account, tournament.club_id)
    return end_play(tournament_id=tournament.id, now=now)


def end_play(*, tournament_id: str, now: datetime) -> Tournament:
    """Asking again changes nothing."""
    with transaction.atomic():
        tournament = tournaments.lock(tournament_id)
        if tournament.has_finished:
            return tournament
        tables.hold(tournament)
        tournament.ends_at = min(tournament.ends_at or now, now)
        if not tournament.is_swiss:
            tournament.status = Tournament.Status.CLOSING
        progress.go_on(tournament, now)
        if tournament.has_finished and tournament.entrant_count * tournament.length <= UNSEALED_AT_ONCE:
            progress.settle(tournament, now)
        progress.wake(tournament.id, now)
    return tournament
