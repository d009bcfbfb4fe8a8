"""Signing in and out."""

import secrets
from datetime import datetime

from django.contrib.auth.hashers import make_password

from accounts import limits, rates, refusals
from accounts.models import Account, Token
from accounts.names import name_key


def issue_token(*, account: Account, client: str, now: datetime) -> str:
    """A new token, which is never seen again. Past the limit, the one unused for longest makes room."""
    secret = f"cp_{secrets.token_urlsafe(32)}"
    Token.objects.create(
        account=account, digest=Token.digest_of(secret), client=client[:200], created_at=now, last_used_at=now
    )
    if surplus := list(
        account.tokens.order_by("-last_used_at").values_list("id", flat=True)[limits.TOKENS :]
    ):
        Token.objects.filter(id__in=surplus).exclude(digest=Token.digest_of(secret)).delete()
    return secret


def check_credentials(*, username: str, password: str, address: str, now: datetime) -> Account:
    """The one check of a password, for the API, the pages and the admin."""
    key = name_key(username)
    guesses = [(limits.GUESSES, key), (limits.GUESSES_FROM_AN_ADDRESS, f"{address} {key}")]
    # Paid in advance, or guesses made at the same moment would all get through.
    rates.spend_all([(limits.SIGN_INS, address), *guesses], now)
    account = Account.objects.named(username)
    if account is None:
        make_password(password)  # An unknown name takes as long as a wrong password.
    if account is None or not account.check_password(password):
        raise refusals.WRONG_CREDENTIALS()
    rates.refund(guesses)
    return account
