from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from oauth2_provider.models import clear_expired

from accounts import rates
from accounts.jobs import job
from accounts.models import StoredAnswer
from accounts.queue import Lane


@job("forget-expired", Lane.CHORES, every=timedelta(minutes=10))
def forget_expired(*, now: datetime) -> None:
    rates.forget_ended(now=now)
    StoredAnswer.objects.filter(expires_at__lte=now).delete()
    Session.objects.filter(expire_date__lte=now).delete()
    clear_expired()
