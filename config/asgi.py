"""The ASGI application."""

from uvicorn.middleware.wsgi import WSGIMiddleware

from config import wsgi

application = WSGIMiddleware(wsgi.application, workers=8)  # type: ignore[arg-type]


def drain() -> None:
    """End every stream, because this process is about to stop."""
