"""Queries made from the event loop. Two threads serve every stream of the process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import close_old_connections

T = TypeVar("T")

_threads = ThreadPoolExecutor(2, thread_name_prefix="live")


async def read(query: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, _run, query, arguments)


def _run(query: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    try:
        return query(*arguments)
    finally:
        close_old_connections()
