"""A daily's standings are one of the site's boards, so a barred or suspended account is not on them."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.models import Account
from config.core.jobs import outbox
from games import refusals
from games.models import Entrant
from games.services.tournaments import entries
from stats.models import Bar


def refuse_if_barred(*, account: Account, **_: Any) -> None:
    if Bar.in_force().filter(account=account.id).exists():
        raise refusals.BARRED()


def note_suspension(
    *, instance: Account, created: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    if not created and (update_fields is None or "is_active" in update_fields):
        enqueue_review(account_id=instance.id, now=timezone.now())


def enqueue_review(*, account_id: str, now: datetime) -> None:
    """A job, because each daily that they entered is ranked again."""
    if Entrant.objects.filter(account=account_id, tournament__club=None).exists():
        outbox.enqueue("stats.tasks.review_daily_entries", now=now, key=account_id, account_id=account_id)


def review_entries(*, account_id: str) -> None:
    is_suspended = Account.objects.filter(id=account_id, is_active=False, deleted_at=None).exists()
    is_barred = Bar.in_force().filter(account=account_id).exists()
    entries.set_excluded(account_id=account_id, excluded=is_suspended or is_barred)
