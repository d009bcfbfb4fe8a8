"""A Celery pool with threads of its own for each queue.

Celery's prefetch limit is one number for all of a worker's queues, so a full queue would stop the others.
The worker therefore takes every message at once, and each waits here. The sweep sends a task again for as long
as its work is not done; dropping those twins keeps the wait no longer than the pending work.

Celery lets a worker name a pool class, but does not document what `on_apply` is given: only this file knows.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from celery.concurrency.base import BasePool, apply_target

from config.core import metrics
from config.core.jobs.broker import Queue
from config.server.fair_threads import FairThreads, RoundRobin
from games.ai.cores import cores

# A search holds no interpreter lock, and a quick turn mostly waits for the database.
THREADS = {Queue.MOVES: 32, Queue.CHORES: 4, Queue.MAIL: 4, Queue.WEBHOOKS: 8, Queue.ANALYSIS: 2}
AT_ONCE = {Queue.MOVES: 2, Queue.ANALYSIS: 1}
"""The queues that think, and how many of one account's tasks get those threads. The rest are its backlog."""
BACKLOG_THREADS = {Queue.MOVES: min(max(1, cores() - 1), 8), Queue.ANALYSIS: 1}
CLOCK_THREADS = 8, 2
"""For what is due at a set time, and for an account's backlog of that. It never waits behind thinking."""
ANALYSIS_NICENESS = 15


class QueuePool(BasePool):
    body_can_be_buffer = False
    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._waiting: set[tuple[str, Any, bool]] = set()
        self._all: list[RoundRobin] = []
        self._threads = {queue: self._share(queue) for queue in Queue}
        prompt, backlog = (self._start(Queue.MOVES, count) for count in CLOCK_THREADS)
        self._clocks = FairThreads(prompt, backlog, AT_ONCE[Queue.MOVES])

    def _share(self, queue: Queue) -> FairThreads:
        prompt = self._start(queue, THREADS[queue])
        backlog = self._start(queue, BACKLOG_THREADS[queue]) if queue in AT_ONCE else prompt
        return FairThreads(prompt, backlog, AT_ONCE.get(queue, 0))

    def _start(self, queue: Queue, threads: int) -> RoundRobin:
        self._all.append(RoundRobin(queue, threads, _give_way if queue is Queue.ANALYSIS else None))
        return self._all[-1]

    def on_apply(
        self,
        target: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        callback: Callable[..., Any],
        accept_callback: Callable[..., Any],
        **_: Any,
    ) -> None:
        task, _id, request, body, *_encoding = args
        queue, arrived = request["delivery_info"]["routing_key"], time.monotonic()
        is_urgent = bool(request.get("urgent"))
        call = task, body, is_urgent
        if call in self._waiting:
            accept_callback(os.getpid(), arrived)
            callback((False, None, 0.0))
            return

        def work() -> None:
            self._waiting.discard(call)
            metrics.QUEUE_WAIT_SECONDS.labels(queue).observe(time.monotonic() - arrived)
            apply_target(target, args, kwargs, callback, accept_callback)

        self._waiting.add(call)
        (self._clocks if is_urgent else self._threads[queue]).submit(request.get("accounts") or (), work)

    def on_stop(self) -> None:
        """Finish what has begun. What has not is still pending in the database."""
        for wait in (False, True):
            for threads in self._all:
                threads.executor.shutdown(wait=wait, cancel_futures=True)


def _give_way() -> None:
    # Only on Linux has a thread a priority of its own.
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(os.nice(0), ANALYSIS_NICENESS))
