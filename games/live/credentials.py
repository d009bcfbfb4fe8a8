"""The token that a stream was opened with. The stream lasts only as long as that token is good."""

from collections.abc import Collection
from typing import NamedTuple

from accounts.queries import live_tokens


class Credential(NamedTuple):
    account_id: str
    digest: str


def still_good(credentials: Collection[Credential]) -> set[Credential]:
    digests = [credential.digest for credential in credentials]
    return {Credential(*row) for row in live_tokens(digests)}
