"""Send one email now. Only jobs in the mail lane call this; a failure raises, so that the job is retried."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.crypto import salted_hmac

from accounts import links, metrics
from accounts.models import Account


@dataclass(frozen=True)
class Letter:
    """Plain text throughout. `lines` is a list of bullets, between the paragraphs and the button."""

    subject: str
    paragraphs: Sequence[str]
    action_label: str
    url: str
    lines: Sequence[str] = ()


def language_of(account: Account) -> str:
    return account.language or account.browser_language or settings.LANGUAGE_CODE


def game_link(account: Account, game_id: str) -> str:
    return f"{settings.PUBLIC_URL}/#/games/{game_id}"


def send_letter(account: Account, letter: Letter, *, key: str, unsubscribe: bool = True) -> None:
    """Write to a confirmed address, and to no other. Letters with one `key` share a Message-ID."""
    if account.is_active and account.email and account.email_confirmed:
        way_out = links.UNSUBSCRIBE.url(account) if unsubscribe else None
        send_to(account.email, letter, key=key, language=language_of(account), way_out=way_out)


def send_to(address: str, letter: Letter, *, key: str, language: str, way_out: str | None = None) -> None:
    headers = {"Message-ID": _message_id(address, key), "Auto-Submitted": "auto-generated"}
    if way_out:
        headers |= {"List-Unsubscribe": f"<{way_out}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    context = {"letter": letter, "way_out": way_out, "language": language}
    with translation.override(language):
        message = EmailMultiAlternatives(
            _one_line(str(letter.subject)),
            render_to_string("accounts/letter.txt", context),
            to=[address],
            headers=headers,
        )
        message.attach_alternative(render_to_string("accounts/letter.html", context), "text/html")
    with metrics.MAIL_FAILURES.count_exceptions():
        message.send()


def _one_line(subject: str) -> str:
    # A mail reader would decode "=?...?=" in a player's text as an encoded word.
    return " ".join(subject.split()).replace("=?", "= ?")


def _message_id(address: str, key: str) -> str:
    unique = salted_hmac("message-id", f"{address}:{key}", algorithm="sha256").hexdigest()[:32]
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    return f"<{unique}@{host if host.isascii() and ':' not in host else 'cardpost.invalid'}>"
