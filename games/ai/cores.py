"""How many things this process can compute at once."""

import os


def cores() -> int:
    """Those that it may run on, which in a container are often fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
