"""Errors that arise outside any API view, as HTTP problems."""

from django.http import HttpRequest, HttpResponse

from accounts import refusals
from accounts.api.answers import problem


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(refusals.BAD_REQUEST())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(refusals.NOT_FOUND())


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(refusals.SERVER_ERROR())
