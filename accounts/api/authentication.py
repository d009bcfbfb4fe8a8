"""Who is calling."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts import refusals, sql
from accounts.models import Account, Token

_CALLER = sql.Columns(Account, "a", "id username guest language")
_BY_TOKEN = f"""
    SELECT {_CALLER.sql} FROM accounts_token t JOIN accounts_account a ON a.id = t.account_id
    WHERE t.digest = %s AND a.is_active
"""


def account_for(authorization: str) -> Account:
    scheme, _, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise refusals.NOT_SIGNED_IN()
    for row in sql.rows(_BY_TOKEN, [Token.digest_of(secret.strip())]):
        return _CALLER.instance(row)
    raise refusals.INVALID_TOKEN()


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Account, None] | None:
        authorization = request._request.META.get("HTTP_AUTHORIZATION")
        return (account_for(authorization), None) if authorization else None


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
