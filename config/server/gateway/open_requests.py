"""Keep a request open after its view has answered, with no thread and no database connection."""

import asyncio

from config.server.gateway import bridge, crowds, pools, protocol
from config.server.gateway.bridge import Answer, Receive, Scope, Send
from games.live.followers import Follower
from games.live.games import WAITED, LongPoll, TurnPoll
from games.live.hub import hub

HEARTBEAT = b": heartbeat\n\n"
HEARTBEAT_SECONDS = 10.0
BEATS_UNREAD = 3
"""A client that takes nothing for this many heartbeats is cut off. It can resume."""


async def hold(answer: Answer, scope: Scope, receive: Receive, send: Send) -> None:
    follower, connection = answer.follower, protocol.connection_of(send)
    assert follower is not None
    hub.add(follower)
    watch = None if connection else asyncio.create_task(_end_on_disconnect(follower, receive))
    if connection:
        connection.on_lost = follower.end
    try:
        if not isinstance(follower, LongPoll):
            return await _Stream(follower, send).run(answer)
        answer = await _poll(follower, answer, scope)
    finally:
        hub.remove(follower)
        if connection:
            connection.on_lost = None
        elif watch:
            watch.cancel()
    return await protocol.send_whole(answer, send)


async def _end_on_disconnect(follower: Follower, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    follower.end()


async def _poll(poll: LongPoll, empty: Answer, scope: Scope) -> Answer:
    timer = asyncio.get_running_loop().call_later(poll.seconds, poll.end)
    poll.begin()
    while not poll.ended:
        await poll.next_text()
    timer.cancel()
    answer = await _ask_again(poll, empty, scope) if poll.ask_again else empty
    # A move that is stored is not to look as if it had failed.
    if isinstance(poll, TurnPoll) and (answer is empty or answer.status != 200):
        return bridge.refilled(empty, poll.show(poll.game, poll.entries))
    return answer


async def _ask_again(poll: LongPoll, empty: Answer, scope: Scope) -> Answer:
    if (game_id := crowds.game_of(scope)) and (crowd := crowds.around(game_id)):
        return await crowd.ask(scope, empty)
    request_id = dict(empty.headers).get(b"x-request-id", b"").decode()
    return await pools.ask(bridge.environ_of(scope) | {"HTTP_X_REQUEST_ID": request_id, WAITED: poll})


class _Stream:
    def __init__(self, follower: Follower, send: Send) -> None:
        self._follower, self._send = follower, send
        self._unread_beats = 0

    async def run(self, answer: Answer) -> None:
        self._beat_later()
        try:
            headers = [header for header in answer.headers if header[0] != b"content-length"]
            await self._send({"type": "http.response.start", "status": answer.status, "headers": headers})
            await self._write(answer.body)
            while not self._follower.ended:
                text = await self._follower.next_text()
                if text or self._unread_beats:
                    await self._write(text or HEARTBEAT)
            await self._send({"type": "http.response.body"})
        finally:
            self._timer.cancel()

    async def _write(self, text: bytes) -> None:
        """The server makes this wait while its buffer for the client is full."""
        await self._send({"type": "http.response.body", "body": text, "more_body": True})
        self._unread_beats = 0

    def _beat_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)

    def _beat(self) -> None:
        self._unread_beats += 1
        if self._unread_beats > BEATS_UNREAD:
            protocol.cut_off(self._send)
        self._follower.wake()
        self._beat_later()
