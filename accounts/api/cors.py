from typing import Any

from corsheaders import middleware
from django.http import HttpRequest

from accounts.api.answers import vary_if_cached


class CorsMiddleware(middleware.CorsMiddleware):
    """A request with no `Origin` skips the library, which would parse all of its headers."""

    async_capable = False

    def __call__(self, request: HttpRequest) -> Any:
        if "HTTP_ORIGIN" in request.META:
            return super().__call__(request)
        response: Any = self.get_response(request)
        vary_if_cached(response, "origin")
        return response
