"""The site's socket."""

import errno
import socket

from config.running import StartError

BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip(" []"), port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        return socket.create_server(address, family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartError(
                f"port {port} on {host} is already in use. Choose another with --port."
            ) from None
        raise StartError(f"cannot listen on {host}, port {port}: {error}") from None


def url_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
