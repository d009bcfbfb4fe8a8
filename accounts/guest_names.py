"""The names that guests are given."""

import secrets

_MOODS = (
    "Bold",
    "Brisk",
    "Calm",
    "Clever",
    "Eager",
    "Gentle",
    "Jolly",
    "Keen",
    "Lucky",
    "Merry",
    "Nimble",
    "Sly",
)
_ANIMALS = (
    "Badger",
    "Crane",
    "Finch",
    "Hare",
    "Heron",
    "Lynx",
    "Marten",
    "Newt",
    "Otter",
    "Owl",
    "Stoat",
    "Wren",
)


def made_up_name() -> str:
    return f"{secrets.choice(_MOODS)}{secrets.choice(_ANIMALS)}{secrets.randbelow(90_000) + 10_000}"
