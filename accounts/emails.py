"""Send one email now. Only jobs in the mail lane call this; a failure raises, so that the job is retried."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMultiAlternatives
from django.core.validators import validate_email
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import links, metrics, names
from accounts.models import Account, App


@dataclass(frozen=True)
class Letter:
    """Plain text throughout. `lines` is a list of bullets, between the paragraphs and the button."""

    subject: str
    paragraphs: Sequence[str]
    action_label: str
    url: str
    lines: Sequence[str] = ()


class _Message(EmailMultiAlternatives):
    def message(self, **options: Any) -> Any:
        # Folded at 78, the unsubscribe link would start on a line of its own, which some readers get wrong.
        built = super().message(**options)
        built.policy = built.policy.clone(max_line_length=998)
        return built


def checked_address(typed: str) -> str:
    """It may come as a mail program copies it: `Al <al@example.org>`, or `mailto:al@example.org`."""
    bare = re.sub(r"(?i)^[^<>@]*<([^<>]*)>$|^mailto:", r"\1", names.tidy(typed))
    name, at, domain = bare.rpartition("@")
    address = f"{name}{at}{domain.lower()}"
    validate_email(address)
    # The validator lets through quoted names and some domains, which the mail library would then choke on.
    try:
        usable = domain.encode("idna") and name.isascii() and '"' not in name and "=?" not in name
    except UnicodeError:
        usable = False
    if not (usable and address.isprintable()):
        raise ValidationError(_("Mail cannot be sent to this address."))
    return address


def language_of(account: Account) -> str:
    return account.language or account.browser_language or settings.LANGUAGE_CODE


def game_link(account: Account, game_id: str) -> str:
    """Into the app that the player chose, while they are signed in to it; otherwise to the table."""
    if account.link_app_id:
        for app in App.objects.allowed_by(account.id).filter(id=account.link_app_id).exclude(game_link=""):
            return app.link_to(game_id)
    return f"{settings.PUBLIC_URL}/#/games/{game_id}"


def send_letter(account: Account, letter: Letter, *, key: str, unsubscribe: bool = True) -> None:
    """Write to a confirmed address, and to no other. Letters with one `key` share a Message-ID."""
    if account.is_active and account.email and account.email_confirmed:
        way_out = links.UNSUBSCRIBE.url(account) if unsubscribe else None
        send_to(account.email, account, letter, key=key, way_out=way_out)


def send_to(address: str, account: Account, letter: Letter, *, key: str, way_out: str | None = None) -> None:
    language = language_of(account)
    headers = {"Message-ID": _message_id(f"{account.id}:{address}:{key}"), "Auto-Submitted": "auto-generated"}
    if way_out:
        headers |= {"List-Unsubscribe": f"<{way_out}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    context = {"letter": letter, "way_out": way_out, "language": language}
    with translation.override(language):
        message = _Message(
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


def _message_id(key: str) -> str:
    unique = salted_hmac("message-id", key, algorithm="sha256").hexdigest()[:32]
    host = urlsplit(settings.PUBLIC_URL).hostname or ""
    return f"<{unique}@{host if host.isascii() and ':' not in host else 'cardpost.invalid'}>"
