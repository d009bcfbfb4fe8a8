"""`Idempotency-Key`: a POST that is sent again gets its first answer again, and makes nothing twice.

The key is claimed, the view run and its answer stored in one transaction. So a crash leaves neither the thing
nor the claim, and a duplicate that arrives meanwhile waits on the claim's row.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.db import IntegrityError, transaction
from django.http import HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from accounts import limits, refusals
from accounts.api.base import ApiView
from accounts.api.bodies import read_body
from accounts.api.describing import also
from accounts.models import StoredAnswer

F = TypeVar("F", bound=Callable[..., Any])

NONCE_BYTES = 12
HEADER = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "maxLength": limits.IDEMPOTENCY_KEY_LENGTH},
    OpenApiParameter.HEADER,
    description="A random value, such as a UUID. The same request with the same key gets the first answer again.",
)
REFUSALS = (
    refusals.IDEMPOTENCY_KEY_REUSED,
    refusals.BAD_REQUEST,
    refusals.MALFORMED_JSON,
    refusals.BODY_TOO_LARGE,
    refusals.UNSUPPORTED_MEDIA_TYPE,
)


def idempotent(post: F) -> F:
    """For a view's `post`, below `@operation`. Whatever it tells the world must wait for `on_commit`."""

    @wraps(post)
    def once(view: ApiView, request: Request, **path: Any) -> HttpResponse:
        key = request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip().strip('"')
        if not key:
            return post(view, request, **path)
        outcome = _run_once(view, _Seal.of(view, key), lambda: post(view, request, **path))
        if isinstance(outcome, refusals.Refusal):
            raise outcome
        return outcome

    return cast(F, also(once, parameters=[HEADER], refuses=REFUSALS))


@dataclass(frozen=True)
class _Seal:
    """The cipher's key comes from the request, which is not stored. Another request cannot open the answer."""

    id: str
    cipher: AESGCM

    @classmethod
    def of(cls, view: ApiView, key: str) -> "_Seal":
        if len(key) > limits.IDEMPOTENCY_KEY_LENGTH:
            why = _("An Idempotency-Key has at most %(most)s characters.")
            raise refusals.BAD_REQUEST(why % {"most": limits.IDEMPOTENCY_KEY_LENGTH})
        claim = [view.caller, key]
        request = [*claim, view.request.path, read_body(view.request._request)]
        return cls(_digest("id", claim).hex(), AESGCM(_digest("cipher", request)))

    def close(self, response: HttpResponse) -> bytes:
        nonce = os.urandom(NONCE_BYTES)
        parts = (response.content, response.status_code, dict(response.headers))
        return nonce + self.cipher.encrypt(nonce, msgspec.msgpack.encode(parts), None)

    def open(self, sealed: bytes) -> HttpResponse:
        try:
            parts = self.cipher.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None)
        except InvalidTag:
            raise refusals.IDEMPOTENCY_KEY_REUSED() from None
        content, status, headers = msgspec.msgpack.decode(parts)
        return HttpResponse(content, status=status, headers=headers | {"Idempotent-Replayed": "true"})


def _digest(purpose: str, value: Any) -> bytes:
    canonical = msgspec.json.encode(value, order="sorted")
    return salted_hmac(f"idempotency:{purpose}", canonical, algorithm="sha256").digest()


@transaction.atomic
def _run_once(view: ApiView, seal: _Seal, run: Callable[[], HttpResponse]) -> HttpResponse | refusals.Refusal:
    stored = StoredAnswer.objects.filter(id=seal.id)
    if not _claim(view, seal):
        return seal.open(bytes(stored.get().sealed))
    try:
        response = run()
    except refusals.Refusal as refusal:
        # Not raised: a rollback would also undo the count of a wrong password.
        stored.delete()
        return refusal
    stored.update(sealed=seal.close(response))
    return response


def _claim(view: ApiView, seal: _Seal) -> bool:
    StoredAnswer.objects.filter(id=seal.id, expires_at__lte=view.now).delete()
    expires_at = view.now + limits.IDEMPOTENCY_KEY_LIFETIME
    try:
        with transaction.atomic():
            StoredAnswer.objects.create(id=seal.id, account=view.viewer, expires_at=expires_at)
    except IntegrityError:
        return False
    return True
