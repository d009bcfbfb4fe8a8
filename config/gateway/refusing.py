"""Refuse a request without a thread or a view, but with the id, log line and CORS headers of any other."""

from django.http import HttpRequest, HttpResponse

from accounts import refusals
from accounts.api.answers import problem
from accounts.api.bodies import too_large
from config import wsgi
from config.gateway import bridge
from config.problems import RETRY_AFTER

_KIND = "cardpost.refusal"


class _Refuser(wsgi.ApiHandler):
    def _get_response(self, request: HttpRequest) -> HttpResponse:
        kind = request.META[_KIND]
        response = problem(too_large() if kind is refusals.BODY_TOO_LARGE else kind(headers=RETRY_AFTER))
        response["Cache-Control"] = "no-store"
        return response


_refuser = _Refuser()


def refuse(environ: bridge.Environ, kind: refusals.Kind) -> bridge.Answer:
    return bridge.call(_refuser.respond, environ | {_KIND: kind})


def refuse_unread(refusal: refusals.Refusal) -> bridge.Answer:
    """For bytes that never became a request."""
    return bridge.call(lambda environ: problem(refusal), {"REQUEST_METHOD": ""})
