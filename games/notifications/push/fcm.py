"""Firebase Cloud Messaging's HTTP v1 API, as an app's service account."""

from datetime import datetime
from types import SimpleNamespace
from typing import Annotated, Any

import httpx
import msgspec
from django.conf import settings
from google.auth.exceptions import RefreshError
from google.oauth2.service_account import Credentials

from games.models import Device
from games.notifications.push import apns, vendors
from games.notifications.push.message import Message
from games.notifications.push.receipt import Receipt, Verdict, verdict_on

SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
PAUSE_OVER_QUOTA = 60
"""Google asks for it."""

_Code = Annotated[str, msgspec.Meta(pattern=r"^\w{0,100}$")]


class _Violation(msgspec.Struct):
    field: str = ""


class _Detail(msgspec.Struct, rename="camel"):
    error_code: _Code = ""
    field_violations: list[_Violation] = []


class _Error(msgspec.Struct):
    status: _Code = ""
    details: list[_Detail] = []


class _Answer(msgspec.Struct):
    error: _Error | _Code
    """The token service gives only a code."""


class _NoToken(Exception):
    def __init__(self, response: httpx.Response) -> None:
        self.response = response


def send(device: Device, message: Message, seconds: int, now: datetime) -> Receipt:
    def push(session: vendors.Session) -> Receipt:
        try:
            token = session.token(lambda: _new_token(session), now)
        except _NoToken as refusal:
            return _receipt(refusal.response)
        except (RefreshError, TypeError):  # The second is the library's, for an answer that is not JSON.
            return Receipt(Verdict.AGAIN, "bad-answer")
        response = session.post(
            f"{settings.FCM_URL}/v1/projects/{session.fields['project_id']}/messages:send",
            headers={"Authorization": f"Bearer {token}"},
            json={"message": {"token": device.address, **_body(message, seconds, now)}},
        )
        receipt = _receipt(response)
        if receipt.error != "UNAUTHENTICATED":
            return receipt
        session.reset()
        return receipt._replace(verdict=Verdict.AGAIN)

    return vendors.call(device, push, now, http2=False)


def _new_token(session: vendors.Session) -> str:
    def request(*, headers: Any, body: bytes, **_: Any) -> SimpleNamespace:
        """It calls the operator's address and no other, whichever the library asks for."""
        response = session.post(settings.FCM_TOKEN_URL, headers=headers, content=body)
        if response.status_code != 200:
            raise _NoToken(response)  # Or the library would sleep and try again, holding the thread.
        return SimpleNamespace(status=200, data=response.content, headers=response.headers)

    account = session.fields | {"token_uri": settings.FCM_TOKEN_URL}
    credentials = Credentials.from_service_account_info(account, scopes=[SCOPE])
    credentials.refresh(request)
    return credentials.token


def _body(message: Message, seconds: int, now: datetime) -> dict[str, Any]:
    fields = msgspec.to_builtins(message)
    return {
        "notification": {"title": message.title, "body": message.body},
        "data": {name: "" if value is None else str(value) for name, value in fields.items()},
        "android": {
            "collapse_key": message.tag,
            "priority": "HIGH",
            "ttl": f"{seconds}s",
            "notification": {"tag": message.tag},
        },
        "apns": {
            "headers": apns.delivery_headers(message, seconds, now),
            "payload": {"aps": apns.extras(message)},
        },
    }


def _receipt(response: httpx.Response) -> Receipt:
    status = response.status_code
    if status == 200:
        return Receipt(Verdict.SENT)
    try:
        error = msgspec.json.decode(response.content, type=_Answer).error
    except msgspec.DecodeError:
        error = ""
    error = _Error(error) if isinstance(error, str) else error
    code = next((detail.error_code for detail in error.details if detail.error_code), "")
    blamed = {violation.field for detail in error.details for violation in detail.field_violations}
    # A bare 404 is a wrong project, and a 400 that blames another field is a wrong message.
    if code == "UNREGISTERED" or (code == "INVALID_ARGUMENT" and blamed <= {"message.token"}):
        return Receipt(Verdict.GONE, code)
    wait = max(vendors.retry_after(response), PAUSE_OVER_QUOTA if status == 429 else 0)
    return Receipt(verdict_on(status), code or error.status or str(status), wait)
