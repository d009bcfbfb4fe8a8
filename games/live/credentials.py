"""The token that a stream was opened with. The stream lasts only as long as that token is good."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from oauth2_provider.models import AccessToken

from accounts import signals, sql
from accounts.models import Account, Token
from accounts.queries import live_tokens

REVOCATIONS = "cardpost_revocations"
"""Carries the id of an account that has lost a token."""


class Credential(NamedTuple):
    account_id: str
    digest: str


def still_good(credentials: Collection[Credential]) -> set[Credential]:
    digests = [credential.digest for credential in credentials]
    return {Credential(*row) for row in live_tokens(digests)}


@receiver(post_delete, sender=Token)
def _token_revoked(*, instance: Token, **_: Any) -> None:
    _announce(instance.account_id)


@receiver(post_delete, sender=AccessToken)
def _app_token_revoked(*, instance: AccessToken, **_: Any) -> None:
    _announce(instance.user_id)


@receiver(post_save, sender=Account)
def _account_saved(*, instance: Account, **_: Any) -> None:
    if not instance.is_active:
        _announce(instance.id)


@receiver(signals.deleting)
def _account_shut(*, account: Account, **_: Any) -> None:
    _announce(account.id)


def _announce(account_id: str) -> None:
    """Notices arrive in the order of their commits, so no later move reaches the stream before this does."""
    if sql.POSTGRES:
        sql.rows("SELECT pg_notify(%s, %s)", [REVOCATIONS, account_id])
