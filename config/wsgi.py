"""Two Django handlers: a lean one for the API, and the usual one for pages."""

from collections.abc import Callable, Iterable
from typing import Any

import django
from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler
from django.utils.module_loading import import_string

import config.celery  # noqa: F401  (tasks are sent through this application)

django.setup(set_prefix=False)


class ApiHandler(WSGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware: list[Any] = []
        self._template_response_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        handler = convert_exception_to_response(self._get_response)  # type: ignore[attr-defined]
        for name in reversed(settings.API_MIDDLEWARE):
            handler = import_string(name)(handler)
        self._middleware_chain = handler


api = ApiHandler()
pages = WSGIHandler()


def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
    path = environ["PATH_INFO"]
    if not path.startswith("/api/"):
        return pages(environ, start_response)
    environ["PATH_INFO"] = path.removesuffix("/")
    return api(environ, start_response)
