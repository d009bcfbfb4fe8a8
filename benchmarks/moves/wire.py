"""HTTP for a load driver that shares its cores with the server. An httpx request costs as much as a move."""

import asyncio
from typing import Any, NamedTuple, Self, cast

import httptools
import msgspec


class Reply(NamedTuple):
    status: int
    etag: str
    body: bytes


class Connection(asyncio.Protocol):
    """One kept-alive connection, with one request on it at a time."""

    def __init__(self, port: int, headers: dict[str, str]) -> None:
        self.port = port
        self.headers = {"Host": "127.0.0.1", "Content-Type": "application/json"} | headers
        self._etag, self._body = "", b""
        self._news: asyncio.Future[Any] = asyncio.Future()

    @classmethod
    async def open(cls, port: int, headers: dict[str, str]) -> Self:
        connection = cls(port, headers)
        await connection._connect()
        return connection

    async def _connect(self) -> None:
        self._parser = httptools.HttpResponseParser(self)
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", self.port)

    def request(self, method: str, path: str, body: Any = None, **headers: str) -> bytes:
        content = b"" if body is None else msgspec.json.encode(body)
        fields = self.headers | {"Content-Length": str(len(content))} | headers
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + content

    async def send(self, request: bytes, expecting: tuple[int, ...] = (200, 201)) -> Reply:
        if self._transport.is_closing():
            await self._connect()  # It sat idle for too long while other tables were measured.
        self._news = asyncio.Future()
        self._transport.write(request)
        reply = await self._news
        if reply.status not in expecting:
            raise RuntimeError(f"{request.splitlines()[0]!r} was answered {reply.status} {reply.body!r}")
        return reply

    async def post(self, path: str, body: Any = None) -> Any:
        return msgspec.json.decode((await self.send(self.request("POST", path, body))).body)

    def close(self) -> None:
        self._news.cancel()
        self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self._news.done():
            self._news.set_exception(error or ConnectionError("the server closed the connection"))

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_header(self, name: bytes, value: bytes) -> None:
        if name.lower() == b"etag":
            self._etag = value.decode()

    def on_body(self, part: bytes) -> None:
        self._body += part

    def on_message_complete(self) -> None:
        reply, self._body = Reply(self._parser.get_status_code(), self._etag, self._body), b""
        if not self._news.done():
            self._news.set_result(reply)


class Listener(Connection):
    """A stream of server-sent events, of which it keeps only the last id."""

    last_id = 0

    def listen(self, path: str) -> None:
        self._transport.write(self.request("GET", path))

    async def hear(self, event_id: int) -> None:
        while self.last_id < event_id:
            self._news = asyncio.Future()
            reply = await self._news
            if reply and self.last_id < event_id:
                raise RuntimeError(f"a stream ended before event {event_id}: {reply.status} {reply.body!r}")

    def on_body(self, part: bytes) -> None:
        whole, _, self._body = (self._body + part).rpartition(b"\n\n")
        _, found, last = (b"\n" + whole).rpartition(b"\nid: ")
        if found:
            self.last_id = int(last.partition(b"\n")[0])
            if not self._news.done():
                self._news.set_result(None)
