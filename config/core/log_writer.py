"""Log lines are written by a thread of their own, so a reader that has stalled holds up nothing.

Lines are dropped if they cannot be written, or if too many are waiting.
"""

import logging
import os
from contextlib import suppress
from queue import Queue

from config.core.background import BackgroundQueue

STANDARD_ERROR = 2


class Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            write(f"{self.format(record)}\n")
        except Exception as error:
            # Logging's own report of this would quote the message's values.
            write(f"A log line from {record.pathname}:{record.lineno} failed: {type(error).__name__}\n")


def write(lines: str) -> None:
    _lines.put(lines)


def flush() -> None:
    _lines.flush()


def _keep_writing(waiting: Queue[str]) -> None:
    while True:
        # Not through `sys.stderr`, whose lock the interpreter must take before it can exit.
        rest = waiting.get().encode(errors="replace")
        with suppress(OSError):
            while rest:
                rest = rest[os.write(STANDARD_ERROR, rest) :]
        waiting.task_done()


_lines = BackgroundQueue("logs", _keep_writing)
