"""The schema's types that depend on the catalog. A game that is added there appears in each of them."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Annotated, Any, get_type_hints

import msgspec

from accounts.api.describing import about
from games.catalog import CATALOG
from games.engine.values import Move

RULES = [game.rules for game in CATALOG.values()]


def union(kinds: Iterable[Any]) -> Any:
    return reduce(operator.or_, dict.fromkeys(kinds))


def fields_of(kind: type[msgspec.Struct]) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in kind.__struct_fields__}


def optional_fields(kinds: Iterable[type[msgspec.Struct] | None]) -> list[tuple[str, Any, Any]]:
    """Every field of any of these, each of which may be absent."""
    types: dict[str, list[Any]] = {}
    for kind in filter(None, kinds):
        for name, field in fields_of(kind).items():
            types.setdefault(name, []).append(field)
    return [(name, union([*found, msgspec.UnsetType]), msgspec.UNSET) for name, found in types.items()]


def _as_seen(kind: type[Move]) -> Any:
    if not kind.secret_fields:
        return kind
    hidden = about("Null for everybody but the mover.")
    fields = [
        (name, Annotated[field | None, hidden] if name in kind.secret_fields else field)
        for name, field in fields_of(kind).items()
    ]
    tag, namespace = kind.__struct_config__.tag, {"__doc__": kind.__doc__}
    return msgspec.defstruct(f"Seen{kind.__name__}", fields, tag=tag, tag_field="action", namespace=namespace)


_MOVES = dict.fromkeys(kind for rules in RULES for kind in rules.move_types)

AnyMove: Any = union(_MOVES)
SeenMove: Any = union(map(_as_seen, _MOVES))
AnyTable: Any = union(rules.table_type for rules in RULES)
HouseRules: Any = msgspec.defstruct(
    "HouseRules",
    optional_fields(rules.options_type for rules in RULES),
    namespace={
        "__doc__": "A game's options. `GET /game-types` says which game has which, and their defaults."
    },
)
