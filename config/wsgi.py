"""Two Django handlers: a lean one for the API, and the usual one for pages."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, cast

import django
from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.http import HttpRequest, HttpResponseBase
from django.urls import ResolverMatch, URLResolver, get_resolver
from django.utils.module_loading import import_string

django.setup(set_prefix=False)

LONGEST_REMEMBERED_PATH = 100


@lru_cache(maxsize=2048)
def _resolve_once(resolver: URLResolver, path: str) -> ResolverMatch:
    """A game's few paths come again and again, and resolving one is a twentieth of a move's cost."""
    return resolver.resolve(path)


class ApiHandler(WSGIHandler):
    """Django has one list of middleware for all routes, and the pages' list would slow every move."""

    def load_middleware(self, is_async: bool = False) -> None:
        self._chain = convert_exception_to_response(self.call_view)
        for name in reversed(settings.API_MIDDLEWARE):
            self._chain = import_string(name)(self._chain)

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        return cast(HttpResponseBase, self._chain(request))

    def call_view(self, request: HttpRequest) -> HttpResponseBase:
        """An API view has no view middleware, and no transaction but its own."""
        resolve = _resolve_once if len(request.path_info) < LONGEST_REMEMBERED_PATH else URLResolver.resolve
        match = request.resolver_match = resolve(get_resolver(), request.path_info)
        response = match.func(request, **match.kwargs)
        return response.render() if hasattr(response, "render") else response

    def respond(self, environ: dict[str, Any]) -> HttpResponseBase:
        """Without WSGI's start and end signals, which give up the database connection. The caller sees to that."""
        return self.get_response(WSGIRequest(environ))


api = ApiHandler()
pages = WSGIHandler()


def respond(environ: dict[str, Any]) -> HttpResponseBase:
    """What `application` answers, for a caller that looks after the thread's database connection."""
    if _tidy_path(environ).startswith("/api/"):
        return api.respond(environ)
    return pages(environ, cast(Any, lambda status, headers: None))


def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
    handler = api if _tidy_path(environ).startswith("/api/") else pages
    return handler(environ, start_response)


def _tidy_path(environ: dict[str, Any]) -> str:
    """Drop a trailing slash, which only the admin's routes have."""
    path = environ["PATH_INFO"]
    if path.endswith("/") and not path.startswith("/admin/"):
        path = environ["PATH_INFO"] = path[:-1] or "/"
    return path
