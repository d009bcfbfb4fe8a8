"""Hints and reviews. Both judge a move only on what its seat could know at the time."""

from collections.abc import Iterator
from datetime import datetime
from random import Random
from typing import Any

import msgspec
from django.db import transaction

from accounts.models import Account
from config.core import limits
from config.core.db import sql
from config.core.jobs import outbox
from config.core.rates import quotas
from games import refusals
from games.ai import searchers
from games.catalog import CATALOG
from games.db import queries, store
from games.engine.rules import View
from games.engine.values import Move
from games.models import Analysis, Game, Seat, Status
from games.services.changes import Change, revises

MOST_MISTAKES = 5
LEAST_COST = 0.03
"""A smaller difference in the chance of winning is not worth naming, even if it is outside the noise."""
_TASKS: dict[str, str] = {
    Analysis.Sort.HINT: "games.tasks.give_hint",
    Analysis.Sort.REVIEW: "games.tasks.review_game",
}


def ask_for_hint(game: Game, now: datetime, *, account: Account) -> Analysis:
    game = _lock_out_of_stats(game, now, account=account)
    return _ask(game, queries.own_seat(game, account), Analysis.Sort.HINT, now)


@revises
def _lock_out_of_stats(change: Change, *, account: Account) -> None:
    game = change.game
    seat = queries.own_seat(game, account)
    if not queries.offers_hints(game, seat):
        raise refusals.HINTS_NOT_OFFERED()
    if game.status != Status.PLAYING:
        raise refusals.GAME_NOT_PLAYING()
    if game.turn != seat.number:
        raise refusals.NOT_YOUR_TURN()
    if not seat.hinted:
        change.set_seat(seat, hinted=True, count_in_stats=False)


def ask_for_review(game: Game, now: datetime, *, account: Account) -> Analysis:
    seat = queries.own_seat(game, account)
    queries.require_finished(game)
    return _ask(game, seat, Analysis.Sort.REVIEW, now)


def find(game: Game, seat: Seat, sort: Analysis.Sort) -> Analysis | None:
    return Analysis.objects.filter(game=game, seat=seat.number, sort=sort, version=game.version).first()


def has_failed(analysis: Analysis) -> bool:
    if analysis.findings is not None or outbox.is_alive(_TASKS[analysis.sort], str(analysis.id)):
        return False
    # Its job may have ended well since it was read.
    analysis.refresh_from_db(fields=["findings"])
    return analysis.findings is None


def _ask(game: Game, seat: Seat, sort: Analysis.Sort, now: datetime) -> Analysis:
    found = find(game, seat, sort)
    if found and not has_failed(found):
        return found
    quotas.spend(limits.ANALYSES, seat.person.id, now)
    with transaction.atomic():
        analysis, is_new = Analysis.objects.get_or_create(
            game=game, seat=seat.number, sort=sort, version=game.version
        )
        if is_new or found:
            outbox.enqueue(
                _TASKS[sort],
                now=now,
                key=str(analysis.id),
                analysis_id=analysis.id,
                account_id=seat.account_id,
            )
    return analysis


def give_hint(*, analysis_id: int) -> None:
    hint = Analysis.objects.get(id=analysis_id)
    game = store.read(hint.game_id)
    if game and game.version == hint.version and game.turn == hint.seat:
        view = game.rules.observe(game.state, hint.seat)
        # On a first start this waits for the compiler, and AI moves share this worker's connections.
        sql.release_connection()
        ranked = searchers.rank(CATALOG[game.type], view, Random(hint.version))
        moves = [
            msgspec.structs.asdict(one) | {"reason": game.rules.reason(view, one.move)} for one in ranked
        ]
        _store(hint, {"moves": moves})


def review_game(*, analysis_id: int) -> None:
    review = Analysis.objects.get(id=analysis_id)
    game = review.game
    made, states = queries.history(game)
    sql.release_connection()
    views = [game.rules.observe(state, review.seat) for state in states]
    chances = [searchers.win_chance(CATALOG[game.type], view, Random(0)) for view in views[:-1]]
    own = {
        entry.version - 1: queries.move_in(game, entry)
        for entry in made
        if entry.mover == review.seat and not entry.seen_by(None)["stand_in"]
    }
    mistakes = sorted(_mistakes(game, views, own), key=lambda mistake: -mistake["cost"])[:MOST_MISTAKES]
    has_won = review.seat in msgspec.json.decode(game.result_json)["winners"]
    _store(
        review, {"chances": [round(chance, 3) for chance in (*chances, float(has_won))], "mistakes": mistakes}
    )


def _mistakes(game: Game, views: list[View], own: dict[int, Move]) -> Iterator[dict[str, Any]]:
    for version, move in own.items():
        if game.rules.is_forced(views[version]):
            continue
        ranked = searchers.rank(CATALOG[game.type], views[version], Random(version), also=move)
        cost = ranked[0].win_chance - next(judged.win_chance for judged in ranked if judged.move == move)
        if cost >= LEAST_COST:
            better = ranked[0].move
            reason = game.rules.reason(views[version], better)
            yield {
                "version": version,
                "move": move,
                "better": better,
                "cost": round(cost, 3),
                "reason": reason,
            }


def _store(analysis: Analysis, findings: dict[str, Any]) -> None:
    Analysis.objects.filter(id=analysis.id).update(findings=msgspec.to_builtins(findings))
