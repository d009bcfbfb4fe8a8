"""gzip for the API's larger answers.

The size of a compressed answer can give away a secret in it. Tokens and keys are shown only in the answer to the
request that makes them, so only a GET is compressed, unless a view's `compressed_methods` says otherwise.
"""

import gzip
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, cast

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.text import compress_sequence

from config.core.http.middleware import Respond
from config.core.http.responses import vary_if_cached

READS = ("GET", "HEAD")
SMALLEST_BYTES = 1000
"""A shorter answer fits in one packet as it is."""
_TYPES = ("application/json", "text/csv")
_CODING = re.compile(r"\s*(gzip|\*)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")


def compress(respond: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        if request.method not in READS and "HTTP_ACCEPT_ENCODING" not in request.META:
            return response
        view = request.resolver_match and getattr(request.resolver_match.func, "cls", None)
        if view and request.method in compressed_methods(view):
            vary_if_cached(response, "Accept-Encoding")
            compress_if_taken(request, response)
        return response

    return middleware


def compressed_methods(view: type) -> tuple[str, ...]:
    return getattr(view, "compressed_methods", READS)


def takes_gzip(request: HttpRequest) -> bool:
    return _allows_gzip(request.META.get("HTTP_ACCEPT_ENCODING", "")[:200])


@lru_cache(maxsize=64)
def _allows_gzip(header: str) -> bool:
    named = filter(None, map(_CODING.fullmatch, header.lower().split(",")))
    weights = {coding[1]: float(coding[2] or 1) for coding in named}
    return weights.get("gzip", weights.get("*", 0)) > 0


def compress_if_taken(request: HttpRequest, response: Any) -> None:
    """A strong ETag promises the same bytes, so a compressed answer has a weak one, and so has its 304."""
    if not takes_gzip(request):
        return
    weak = f"W/{response['ETag']}" if response.get("ETag", "").startswith('"') else None
    if response.status_code == 304:
        if weak and weak in request.META.get("HTTP_IF_NONE_MATCH", ""):
            response["ETag"] = weak
    elif isinstance(response, StreamingHttpResponse) and response["Content-Type"] == "application/json":
        response.streaming_content = compress_sequence(cast(Iterator[bytes], response.streaming_content))
        response["Content-Encoding"] = "gzip"
    elif _is_worth_it(response):
        response.content = gzip.compress(response.content, compresslevel=6, mtime=0)
        response["Content-Encoding"] = "gzip"
        del response["Content-Length"]
        if weak:
            response["ETag"] = weak


def _is_worth_it(response: Any) -> bool:
    is_whole_text = not response.streaming and response.get("Content-Type", "").startswith(_TYPES)
    return is_whole_text and len(response.content) >= SMALLEST_BYTES
