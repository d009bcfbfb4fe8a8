"""A player's email address: confirming it, and stopping mail to it."""

from datetime import datetime

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import emails, limits, links, rates, signals
from accounts.jobs import job
from accounts.models import Account
from accounts.queue import Lane


def charges(email: str) -> list[rates.Charge]:
    """What an email to this address is counted against. A "+tag" does not make it another mailbox."""
    name, _at, domain = email.lower().rpartition("@")
    return [(limits.MAIL_TO_A_MAILBOX, f"{name.partition('+')[0]}@{domain}")] if email else []


def owe_confirmation(*, account: Account, now: datetime) -> None:
    send_confirmation.owe(now=now, key=account.id, account_id=account.id, asked=now.isoformat())


@job("send-confirmation", Lane.MAIL)
def send_confirmation(*, account_id: str, asked: str, now: datetime) -> None:
    account = Account.objects.filter(id=account_id, is_active=True, email_confirmed=False).first()
    if account is None or not account.email:
        return
    language = emails.language_of(account)
    with translation.override(language):
        letter = emails.Letter(
            _("Confirm your address for cardpost"),
            [
                _("The player %(name)s gave this address on cardpost.") % {"name": account.username},
                _("If that was not you, do nothing: you will get no emails about games."),
            ],
            _("Confirm my address"),
            links.CONFIRM.url(account),
        )
    emails.send_to(account.email, letter, key=f"confirm:{account.id}:{asked}", language=language)


def confirm_address(*, account: Account) -> None:
    Account.objects.filter(id=account.id, email=account.email).update(email_confirmed=True)


@transaction.atomic
def unsubscribe(*, account: Account, now: datetime) -> None:
    account.email_on_turn = account.email_notices = False
    account.save(update_fields=["email_on_turn", "email_notices"])
    signals.unsubscribed.send(Account, account=account, now=now)
