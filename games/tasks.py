from datetime import timedelta
from typing import Any

import msgspec
from celery import shared_task
from django.utils import timezone

from config.core.jobs import outbox
from config.core.jobs.outbox import DurableTask, Later
from games.models import Game
from games.notifications import email
from games.notifications.notification import Topic
from games.notifications.push.message import News
from games.services import (
    archive,
    club_news,
    feeds,
    people,
    push_deliveries,
    timers,
    webhook_deliveries,
    webhooks,
)
from games.services.play import analysis
from games.services.tournaments import progress, schedule


@shared_task
def advance_game(game_id: str) -> None:
    """It needs no job: the game's `wake_at` is stored with each change, and the scheduler sweeps for that."""
    timers.advance(game_id=game_id, clock=timezone.now)


@shared_task
def make_paced_move(game_id: str, version: int, sealed: str, in_character: bool) -> None:
    """If it is lost, the sweep has the move chosen again."""
    timers.make_paced_move(
        game_id=game_id, version=version, sealed=sealed, in_character=in_character, clock=timezone.now
    )


@shared_task(base=DurableTask, every=timedelta(hours=1))
def close_unread_feeds() -> None:
    feeds.close_unread(now=timezone.now())


@shared_task(base=DurableTask, attempts=3, longest_attempt=timedelta(minutes=5), stored_as="hint")
def give_hint(analysis_id: int, account_id: str = "") -> None:
    """One decision's work, which somebody is waiting for: it does not queue behind reviews."""
    analysis.give_hint(analysis_id=analysis_id)


@shared_task(base=DurableTask, attempts=3, stored_as="review")
def review_game(analysis_id: int, account_id: str = "") -> None:
    analysis.review_game(analysis_id=analysis_id)


@shared_task(base=DurableTask, stored_as="turn-email")
def send_turn_email(game_id: str, version: int) -> None:
    email.send_turn_if_due(game_id=game_id, version=version, now=timezone.now())


@shared_task(base=DurableTask, stored_as="reminder-email")
def send_reminder_email(game_id: str, version: int) -> None:
    email.send_reminder_if_due(game_id=game_id, version=version)


@shared_task(base=DurableTask, stored_as="invitation-email")
def send_invitation_email(game_id: str, account_id: str, inviter_id: str) -> None:
    email.send_invitation_if_due(
        game_id=game_id, account_id=account_id, inviter_id=inviter_id, now=timezone.now()
    )


@shared_task(base=DurableTask)
def send_stand_in_email(game_id: str, number: int, version: int) -> None:
    email.send_stand_in_if_due(game_id=game_id, number=number, version=version)


@shared_task(base=DurableTask)
def advance_tournament(tournament_id: str) -> None:
    if again := progress.advance(tournament_id=tournament_id, now=timezone.now()):
        raise Later(again)


@shared_task(base=DurableTask, every=timedelta(minutes=1))
def keep_tournaments() -> None:
    schedule.open_dailies(now=timezone.now())
    progress.revive(now=timezone.now())


@shared_task(base=DurableTask)
def send_tournament_email(game_id: str, number: int, topic: str) -> None:
    email.send_tournament_news_if_due(game_id=game_id, number=number, topic=Topic[topic])


@shared_task(base=DurableTask)
def announce_tournament(tournament_id: str, maker_id: str, after: int = 0) -> None:
    club_news.announce(tournament_id=tournament_id, maker_id=maker_id, after=after, now=timezone.now())


@shared_task(base=DurableTask)
def send_club_email(topic: str, account_id: str, club_id: str, tournament_id: str | None, when: str) -> None:
    email.send_club_news_if_due(
        topic=Topic[topic], account_id=account_id, club_id=club_id, tournament_id=tournament_id, when=when
    )


@shared_task(base=DurableTask)
def deliver_push(device_id: str, news: dict[str, Any]) -> None:
    push_deliveries.deliver(device_id=device_id, news=msgspec.convert(news, News), now=timezone.now())


@shared_task(base=DurableTask)
def check_grant(app_id: int, account_id: str) -> None:
    webhooks.check_grant(app_id=app_id, account_id=account_id, now=timezone.now())


@shared_task(base=DurableTask, every=timedelta(hours=1))
def clear_webhook_flags() -> None:
    webhooks.clear_idle_flags()


@shared_task(base=DurableTask, on_give_up=webhook_deliveries.give_up, stored_as="webhook")
def deliver_webhook(delivery_id: int) -> None:
    webhook_deliveries.deliver(delivery_id=delivery_id, now=timezone.now())


@shared_task(base=DurableTask)
def send_disabled_webhook_email(webhook_id: str, asked: str) -> None:
    webhook_deliveries.tell_owner(webhook_id=webhook_id, asked=asked)


@shared_task(base=DurableTask, every=timedelta(minutes=10), stored_as="forget-deliveries")
def forget_deliveries() -> None:
    webhook_deliveries.forget_deliveries(now=timezone.now())


@shared_task(base=DurableTask)
def spread_new_name(account_id: str, before: int) -> None:
    people.spread_new_name(account_id=account_id, before=before, now=timezone.now())


@shared_task(base=DurableTask, every=timedelta(hours=1))
def archive_games() -> None:
    if not outbox.is_alive(archive_more_games.name, "next"):
        archive.archive_by_age(now=timezone.now())


@shared_task(base=DurableTask)
def archive_more_games(after: str) -> None:
    archive.archive_by_age(now=timezone.now(), after=after)


@shared_task(base=DurableTask)
def delete_unseen_games(account_id: str) -> None:
    archive.delete_unseen(games=Game.objects.filter(seat__account=account_id))
