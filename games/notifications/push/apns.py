"""The Apple Push Notification service, over HTTP/2 with a signed token."""

from datetime import datetime
from typing import Annotated

import msgspec
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from django.conf import settings

from games.models import Device
from games.notifications.push import keys, vendors
from games.notifications.push.message import Message
from games.notifications.push.receipt import Receipt, Verdict, verdict_on

PAUSE_AFTER_AN_OUTAGE = 15 * 60
"""Apple asks for it."""
_OF_THE_CONNECTION = {"ExpiredProviderToken", "IdleTimeout", "UnrelatedKeyIdInToken"}


class _Error(msgspec.Struct):
    reason: Annotated[str, msgspec.Meta(pattern=r"^\w{1,100}$")]


def send(device: Device, message: Message, seconds: int, now: datetime) -> Receipt:
    def push(session: vendors.Session) -> Receipt:
        app = session.fields

        def new_token() -> str:
            key = load_pem_private_key(app["private_key"].encode(), None)
            return keys.signed({"iss": app["team_id"], "iat": int(now.timestamp())}, key, kid=app["key_id"])

        headers = {
            "authorization": f"bearer {session.token(new_token, now)}",
            "apns-topic": app["bundle_id"],
            "apns-push-type": "alert",
            **delivery_headers(message, seconds, now),
        }
        aps = {"alert": {"title": message.title, "body": message.body}, **extras(message)}
        host = settings.APNS_SANDBOX_URL if app["sandbox"] else settings.APNS_URL
        response = session.post(
            f"{host}/3/device/{device.address}",
            headers=headers,
            json={"aps": aps, **msgspec.to_builtins(message)},
        )
        receipt = _receipt(response.status_code, response.content)
        if receipt.error in _OF_THE_CONNECTION:
            session.reset()
        return receipt

    return vendors.call(device, push, now, http2=True)


def delivery_headers(message: Message, seconds: int, now: datetime) -> dict[str, str]:
    return {"apns-collapse-id": message.tag, "apns-expiration": str(int(now.timestamp()) + seconds)}


def extras(message: Message) -> dict[str, object]:
    return {"badge": message.badge, "sound": "default"}


def _receipt(status: int, body: bytes) -> Receipt:
    if status == 200:
        return Receipt(Verdict.SENT)
    try:
        reason = msgspec.json.decode(body, type=_Error).reason
    except msgspec.DecodeError:
        reason = str(status)
    if status == 410 or reason == "BadDeviceToken":
        return Receipt(Verdict.GONE, reason)
    verdict = Verdict.AGAIN if reason in _OF_THE_CONNECTION else verdict_on(status)
    return Receipt(verdict, reason, PAUSE_AFTER_AN_OUTAGE if status >= 500 else 0)
