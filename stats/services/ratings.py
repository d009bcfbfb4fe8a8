"""Ratings follow the games in the order of their ends, whatever the order in which they were recorded.

When a game is voided or recorded late, each of its players' next step is marked stale. A job rates those games
again, earliest first, which marks the steps after them in turn.
"""

from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec

from accounts.jobs import job
from accounts.queue import Lane
from games.models import Seat
from stats import anchors, boards, months
from stats.models import RatingStep
from stats.queries import sources, steps
from stats.queries.sources import Source
from stats.services import standings
from stats.services.writing import exclusively
from stats.skill import Contest, Skill

GAMES_AT_A_TIME = 50


def rate(source: Source, now: datetime) -> None:
    """Bring one game's steps into line with those before it. The caller holds `writing.exclusively`."""
    stored = {step.account_id: step for step in RatingStep.objects.filter(game_id=source.game.id)}
    wanted = {step.account_id: step for step in _steps_of(source)}
    for account_id in sorted(stored.keys() | wanted.keys()):
        old, new = stored.get(account_id), wanted.get(account_id)
        if old and new and old.facts == new.facts:
            if old.stale:
                RatingStep.objects.filter(id=old.id).update(stale=False)
            continue
        if old:
            old.delete()
        if new:
            new.save(force_insert=True)
        _pass_on(source, account_id, now)


@job("redo-ratings", Lane.CHORES)
def redo_ratings(*, now: datetime) -> None:
    for _ in range(GAMES_AT_A_TIME):
        if not _redo_earliest(now):
            return
    with exclusively():
        redo_ratings.owe(now=now, key="stale")


def _redo_earliest(now: datetime) -> bool:
    with exclusively():
        if step := RatingStep.objects.filter(stale=True).order_by("position").first():
            rate(sources.read(step.game_id), now)
    return step is not None


def scores_of(account_id: str, types: Iterable[str]) -> dict[str, boards.Score]:
    """A player's rows on the rating boards."""
    return {
        boards.rating_board(type): boards.by_rating(step.skill.rating, step.games)
        for type in types
        if (step := steps.last(account_id, type)) and not step.skill.is_provisional
    }


def _pass_on(source: Source, account_id: str, now: datetime) -> None:
    type = source.game.type
    if following := steps.after(account_id, type, _position(source)):
        RatingStep.objects.filter(id=following.id).update(stale=True)
        redo_ratings.owe(now=now, key="stale")
    elif account_id in source.listed:
        old = standings.scores_of(account_id, [boards.rating_board(type)])
        standings.move(account_id, old, scores_of(account_id, [type]))


def _position(source: Source) -> str:
    return f"{source.ended_at.astimezone(UTC):%Y%m%d%H%M%S%f}{source.game.id}"


def _steps_of(source: Source) -> list[RatingStep]:
    game = source.game
    if not source.counts or not any(seat.rated for seat in game.people):
        return []
    found = {seat.number: _unmoved_step(source, seat) for seat in game.people}
    contest = Contest(
        [
            found[s.number].skill if s.is_person else anchors.anchor(game.rules, s.character)
            for s in game.seats
        ],
        game.rules.teams(len(game.seats)),
        msgspec.json.decode(game.result_json)["winners"],
    )
    for seat in game.people:
        if seat.rated and seat.outcome:
            contested = seat.against_people and any(other.rated for other in source.opponents_of(seat))
            step = found[seat.number]
            step.mu, step.sigma = contest.after(seat.number, seat.outcome, capped=not contested)
            step.games += 1
    return list(found.values())


def _unmoved_step(source: Source, seat: Seat) -> RatingStep:
    game, position = source.game, _position(source)
    previous = steps.before(str(seat.account_id), game.type, position)
    mu, sigma = previous.skill if previous else Skill()
    return RatingStep(
        game_id=game.id,
        account_id=seat.account_id,
        type=game.type,
        position=position,
        day=months.day_of(source.ended_at),
        mu=mu,
        sigma=sigma,
        games=previous.games if previous else 0,
    )
