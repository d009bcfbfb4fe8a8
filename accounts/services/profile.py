"""Changes that a player makes to their own account."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from accounts import limits, rates, refusals, signals
from accounts.models import Account
from accounts.models.account import one_form
from accounts.services import mailbox
from accounts.services.registration import claiming_a_name


def change_account(*, account: Account, changes: Mapping[str, Any], now: datetime) -> Account:
    """Make all of the changes or none. A guest who gives a name and a password becomes a full account."""
    fields = {**changes, **changes.get("settings", {})}
    fields.pop("settings", None)
    if "password" in fields:
        fields |= {"password": make_password(one_form(fields["password"])), "guest": False}
    with claiming_a_name():
        account = Account.objects.select_for_update(no_key=True).filter(id=account.id, is_active=True).first()
        if account is None:
            raise refusals.INVALID_TOKEN()
        _check_upgrade(account, changes)
        changed = {name: value for name, value in fields.items() if getattr(account, name) != value}
        if "email" in changed:
            changed |= _change_address(account, changed["email"], now)
        for name, value in changed.items():
            setattr(account, name, value)
        account.save(update_fields=[*changed, "name_key"])
        if changed.keys() & {"username", "guest"}:
            signals.send_after_commit(signals.renamed, account, now)
    return account


def _check_upgrade(account: Account, changes: Mapping[str, Any]) -> None:
    if account.guest and "username" in changes and "password" not in changes:
        if changes["username"] != account.username:
            raise refusals.invalid({"/password": _("A guest needs a password to choose a name.")})
    # The password that it already has is a retry of the upgrade.
    elif not account.guest and "password" in changes and not account.check_password(changes["password"]):
        raise refusals.invalid({"/password": _("Change a password with POST /me/password.")})


def _change_address(account: Account, email: str, now: datetime) -> dict[str, bool]:
    if email.lower() == account.email.lower():
        return {}
    if email:
        rates.spend_all([(limits.ACCOUNT_MAIL, account.id), *mailbox.charges(email)], now)
        mailbox.owe_confirmation(account=account, now=now)
    return {"email_confirmed": False}
