"""Look at the database as a thief or a rival request would meet it."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.apps import apps
from django.db import connection


def everything_stored():
    rows = (row for model in apps.get_models() for row in model._base_manager.values_list())
    return "\n".join(str(bytes(v) if isinstance(v, memoryview) else v) for row in rows for v in row)


def at_once(times, act):
    """The results of `act(0)` to `act(times - 1)`, started together on threads of their own."""
    start = threading.Barrier(times)

    def run(index):
        start.wait()
        try:
            return act(index)
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(run, range(times)))
