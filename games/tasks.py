from celery import shared_task
from django.utils import timezone

from games.services import analysis, deliveries, notices, waking  # noqa: F401  (they declare jobs)


@shared_task
def advance_game(game_id: str) -> None:
    waking.advance(game_id=game_id, clock=timezone.now)
