"""The part of the API's game that comes from the rules, for the server and the arena alike."""

from typing import Any

import msgspec

from games.engine.rules import AnyRules, View


def your_side(rules: AnyRules, view: View) -> dict[str, Any]:
    """The cards and moves in `you`."""
    side = {"seat": view.seat, "hand": view.hand, "legal_moves": rules.legal_moves(view)}
    extras = rules.extras(view)
    return side if extras is None else side | msgspec.structs.asdict(extras)
