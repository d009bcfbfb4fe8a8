"""PostgreSQL on a disk whose every flush takes a set time. It needs `cc`."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest import mock

from config.sandbox.servers import InFolder, Postgres

# PostgreSQL's own `commit_delay` would flatter us, since commits that come during its pause still catch that flush.
# It would also add the real disk's time, which varies.
SOURCE = """
#include <unistd.h>
int fdatasync(int file) { usleep(MICROSECONDS); return 0; }
"""


@contextmanager
def postgres(flush_ms: float) -> Iterator[Postgres]:
    with InFolder() as built, ExitStack() as stack:
        built.folder.chmod(0o755)  # PostgreSQL may run as another user.
        library = built.folder / "slow.so"
        options = ["-shared", "-fPIC", f"-DMICROSECONDS={1000 * flush_ms:.0f}", "-o", str(library)]
        subprocess.run(["cc", *options, "-x", "c", "-"], input=SOURCE, text=True, check=True)
        with mock.patch.dict(os.environ, LD_PRELOAD=str(library)):
            server = stack.enter_context(Postgres(durable=True, wal_sync_method="fdatasync"))
        yield server
