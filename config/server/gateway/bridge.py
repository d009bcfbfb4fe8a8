"""ASGI on one side and WSGI on the other. Nearly all bodies are whole, so a request crosses between threads once."""

from collections.abc import Awaitable, Callable, Iterator, MutableMapping
from contextlib import closing
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from django.http import HttpResponse

from config.core import limits
from games.live.followers import Follower
from games.live.games import CAN_WAIT

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[MutableMapping[str, Any]]]
Send = Callable[[MutableMapping[str, Any]], Awaitable[None]]
Environ = dict[str, Any]
Respond = Callable[[Environ], Any]

NEXT_PART = "cardpost.next_part"
"""In an environ, it asks a thread for no more than the next of these `parts`."""

_BODILESS = (204, 304)
_LONGEST_NAME = 100
"""No header that is read has a longer one, and names are remembered."""


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes
    follower: Follower | None
    """Set when the view wants its request kept open."""
    parts: Iterator[bytes] | None = None
    """The body, if it is made as it is sent."""


class TooLarge(Exception):
    pass


class ClientLeft(Exception):
    pass


def environ_of(scope: Scope) -> Environ:
    host, port = scope["server"] or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        CAN_WAIT: True,
    }
    for name, raw in scope["headers"]:
        if len(name) <= _LONGEST_NAME and (key := _key(name)):
            value = raw.decode("latin-1")
            if key in environ:
                value = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{value}"
            environ[key] = value
    return environ


@lru_cache(maxsize=256)
def _key(name: bytes) -> str:
    if b"_" in name:
        return ""  # X_Forwarded_For would pass for the header that a proxy vouches for.
    key = name.decode("latin-1").upper().replace("-", "_")
    return key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"


async def read_body(environ: Environ, receive: Receive) -> None:
    declared = int(environ.get("CONTENT_LENGTH", 0))
    if declared > limits.BODY_BYTES:
        raise TooLarge
    more, body = bool(declared) or "HTTP_TRANSFER_ENCODING" in environ, environ["wsgi.input"]
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientLeft
        body.write(message["body"])
        if body.tell() > limits.BODY_BYTES:
            raise TooLarge
        more = message["more_body"]
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)


def call(respond: Respond, environ: Environ) -> Answer:
    if NEXT_PART in environ:
        return Answer(200, [], next(filter(None, environ[NEXT_PART]), b""), None)
    response = respond(environ)
    status, headers = response.status_code, _headers_of(response)
    for cookie in response.cookies.values():
        headers.append((b"set-cookie", cookie.OutputString().encode("latin-1")))
    if response.streaming and status not in _BODILESS and not response.has_header("Content-Length"):
        return Answer(status, headers, b"", None, iter(response))
    body = _whole_body(response)
    if status not in _BODILESS and not response.has_header("Content-Length"):
        headers.append((b"content-length", b"%d" % len(body)))
    follower = getattr(response, "follower", None) if environ["REQUEST_METHOD"] != "HEAD" else None
    return Answer(status, headers, body, follower)


def refilled(earlier: Answer, response: HttpResponse) -> Answer:
    """A response that no middleware has seen, with the headers that they gave the request's earlier answer."""
    own = [*_headers_of(response), (b"content-length", b"%d" % len(response.content))]
    return Answer(response.status_code, list(dict(earlier.headers + own).items()), response.content, None)


def _headers_of(response: HttpResponse) -> list[tuple[bytes, bytes]]:
    return [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in response.items()]


def _whole_body(response: Any) -> bytes:
    if not response.streaming:
        return response.content
    with closing(response):
        return b"".join(response)
