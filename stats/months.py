"""A month is text such as `2030-01`, which sorts by time. It begins and ends in the site's time zone."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.conf import settings


def day_of(moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(settings.MONTH_TIME_ZONE)).date()


def month_of(moment: datetime) -> str:
    return f"{day_of(moment):%Y-%m}"


def first_day(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def end_of(month: str) -> datetime:
    """The first moment of the next month."""
    day = first_day(month)
    return datetime(
        day.year + day.month // 12, day.month % 12 + 1, 1, tzinfo=ZoneInfo(settings.MONTH_TIME_ZONE)
    )
