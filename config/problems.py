"""Errors that arise outside any API view, as HTTP problems."""

import logging
import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from accounts import failures, refusals
from accounts.api.answers import problem

log = logging.getLogger(__name__)

RETRY_AFTER = {"Retry-After": "2"}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        detail = gettext("This server does not go by that name. Its operator can set CARDPOST_PUBLIC_URL.")
        return problem(refusals.BAD_REQUEST(detail))
    return problem(refusals.BAD_REQUEST())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(refusals.NOT_FOUND())


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception."""
    if failures.is_outage(sys.exception()):
        log.warning("A request met an outage", exc_info=True)
        return problem(refusals.UNAVAILABLE(headers=RETRY_AFTER))
    log.exception("A request failed")
    return problem(refusals.SERVER_ERROR())
