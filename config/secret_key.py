"""The secret key of a server that was given none."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file into place lets processes that start together agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, contextlib.suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
