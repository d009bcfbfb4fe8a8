"""What the views that keep a request open share. They authorise it; `config.asgi` does the waiting."""

from django.conf import settings
from django.http import HttpResponse

from accounts.models import Token
from config.core import limits
from config.core.http import problems
from config.core.http.views import ApiRequest
from games import refusals
from games.live.credentials import Credential
from games.live.followers import Follower
from games.live.hub import hub

RETRY_AFTER = {"Retry-After": "5"}


def credential_of(request: ApiRequest) -> Credential | None:
    if not request.user:
        return None
    if isinstance(request.auth, Credential):
        return request.auth
    secret = request.META["HTTP_AUTHORIZATION"].strip().partition(" ")[2].strip()
    return Credential(request.user.id, Token.digest_of(secret))


def keep_open(response: HttpResponse, follower: Follower) -> HttpResponse:
    """A plain WSGI server would send the response as it stands, so without `CAN_WAIT` it must be whole."""
    if follower.ended:
        return response
    if settings.RATE_LIMITS and hub.callers[follower.caller] >= limits.STREAMS:
        raise refusals.TOO_MANY_STREAMS(headers=RETRY_AFTER)
    if hub.size >= limits.STREAMS_IN_A_PROCESS:
        raise problems.UNAVAILABLE(headers=RETRY_AFTER)
    vars(response)["follower"] = follower
    return response
