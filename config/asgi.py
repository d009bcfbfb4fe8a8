"""The ASGI application. Django answers every request, on a thread; a stream or a long poll then waits here.

Django's own ASGI handler costs more than a whole move, and keeps a thread and a connection for each stream.
"""

from accounts import refusals
from config.gateway import bridge, holding, lanes, refusing
from config.gateway.bridge import Receive, Scope, Send
from games.live.hub import hub


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http":
        return None
    environ = bridge.environ_of(scope)
    try:
        await bridge.read_body(environ, receive)
    except bridge.ClientLeft:
        return None
    except bridge.TooLarge:
        return await bridge.send_whole(refusing.refuse(environ, refusals.BODY_TOO_LARGE), send)
    answer = await lanes.ask(environ)
    if answer.follower is None:
        return await bridge.send_whole(answer, send)
    del environ  # Thousands of streams wait on the next line.
    return await holding.hold(answer, scope, receive, send)


def drain() -> None:
    """End every stream and long poll, because this process is about to stop."""
    hub.drain()
