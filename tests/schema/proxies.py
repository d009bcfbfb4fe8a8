"""Two things that may stand between a client and the server: the years, and a bad connection."""

import json
import random
import select
import socket
import socketserver
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import httpx

NEW_FIELD = "novelty"
RENAMED = {("type", "trick-won"): "eclipse", ("code", "stale-version"): "a-new-code"}


class _Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.target, self.url = httpx.URL(target), f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class LaterVersion(_Proxy):
    """The server as it may be one day: every object has a new field, and there is a new event type and code."""

    def __init__(self, target):
        self.http = httpx.Client(base_url=target, trust_env=False, verify=False, timeout=60)
        super().__init__(target, _Modernising)

    def newer(self, fields):
        renamed = {name: new for (name, old), new in RENAMED.items() if fields.get(name) == old}
        return fields | renamed | {NEW_FIELD: [1]}


def _older(fields):
    return {name: value for name, value in fields.items() if name != NEW_FIELD}


class _Modernising(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.http.request(
            self.command,
            self.path,
            json=json.loads(sent, object_hook=_older) if sent else None,
            headers={"Authorization": self.headers.get("Authorization", "")},
        )
        self.send_response_only(answer.status_code)
        self.send_header("Content-Type", answer.headers["Content-Type"])
        self.end_headers()
        self.wfile.write(json.dumps(answer.json(object_hook=self.server.newer)).encode())

    do_GET = do_POST


class BadConnection(_Proxy):
    """It loses the first answer to each POST and stream, by its path, and cuts one in ten of the rest short."""

    def __init__(self, target):
        self.chance, self.asked, self.cuts = random.Random(1), set(), []
        super().__init__(target, _Cutting)

    def cuts_answer_to(self, request_line):
        must_fail_once = request_line.startswith("POST") or "/stream" in request_line
        is_cut = (must_fail_once and request_line not in self.asked) or self.chance.random() < 0.1
        self.asked.add(request_line)
        self.cuts += [request_line] * is_cut
        return is_cut


class _Cutting(socketserver.BaseRequestHandler):
    def handle(self):
        target, client, asked = self.server.target, self.request, ""
        with suppress(OSError), socket.create_connection((target.host, target.port)) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (source := select.select([client, server], [], [])[0][0]).recv(65536):
                if source is client:
                    first_line = data.partition(b"\r\n")[0].decode(errors="replace")
                    asked = first_line if first_line.endswith("HTTP/1.1") else asked
                    server.sendall(data)
                elif self.server.cuts_answer_to(asked):
                    return client.sendall(data[: len(data) // 2])
                else:
                    client.sendall(data)
        return None
