from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from config.core.jobs.outbox import DurableTask
from stats.services import clubs, dailies, month_end, overdue, people, ratings, results, sanctions, titles


@shared_task(base=DurableTask, stored_as="record-game")
def record_game(game_id: str) -> None:
    results.record_game(game_id=game_id, now=timezone.now())


@shared_task(base=DurableTask, stored_as="recount-player")
def recount_player(account_id: str) -> None:
    people.recount_player(account_id=account_id, now=timezone.now())


@shared_task(base=DurableTask)
def review_daily_entries(account_id: str) -> None:
    dailies.review_entries(account_id=account_id)


@shared_task(base=DurableTask)
def recount_mailbox(account_id: str, month: str) -> None:
    people.recount_mailbox(account_id=account_id, month=month, now=timezone.now())


@shared_task(base=DurableTask, every=timedelta(seconds=30))
def check_all_overdue() -> None:
    overdue.check_all_overdue(now=timezone.now())


@shared_task(base=DurableTask)
def award_club_titles(month: str) -> None:
    titles.award_club_titles(month=month, now=timezone.now())


@shared_task(base=DurableTask)
def forget_club(club_id: str) -> None:
    clubs.forget_club(club_id=club_id)


@shared_task(base=DurableTask, stored_as="redo-ratings")
def redo_ratings() -> None:
    ratings.redo_ratings(now=timezone.now())


@shared_task(base=DurableTask, every=timedelta(seconds=30), stored_as="close-months")
def close_months() -> None:
    month_end.close_months(now=timezone.now())


@shared_task(base=DurableTask, stored_as="congratulate")
def send_congratulations(month: str, account_id: str) -> None:
    titles.congratulate(month=month, account_id=account_id)


@shared_task(base=DurableTask)
def send_bar_email(bar_id: int) -> None:
    sanctions.tell_of_bar(bar_id=bar_id)
