"""The token that a stream was opened with. The stream lasts only as long as that token is good."""

from collections.abc import Collection
from typing import NamedTuple

from accounts.models import Token


class Credential(NamedTuple):
    account_id: str
    digest: str


def still_good(credentials: Collection[Credential]) -> set[Credential]:
    digests = [credential.digest for credential in credentials]
    tokens = Token.objects.filter(digest__in=digests, account__is_active=True)
    return {Credential(*row) for row in tokens.values_list("account_id", "digest")}
