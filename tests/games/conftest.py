import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection


@pytest.fixture
def at_once():
    """Run functions in threads that start together, each on its own connection."""

    def run(*functions):
        barrier = threading.Barrier(len(functions))

        def one(function):
            barrier.wait()
            try:
                return function()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(functions)) as threads:
            return list(threads.map(one, functions))

    return run
