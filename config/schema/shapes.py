"""Put the msgspec types that operations refer to among the schema's components."""

from typing import Any

import msgspec

from accounts.api.describing import COMPONENT, SHAPES


def add_shapes(result: dict[str, Any], **_: object) -> dict[str, Any]:
    schemas, components = msgspec.json.schema_components(SHAPES.values(), ref_template=COMPONENT)
    unions = {name: schema for name, schema in zip(SHAPES, schemas, strict=True) if name not in components}
    known = result["components"].setdefault("schemas", {})
    if doubled := known.keys() & (components | unions).keys():
        raise ValueError(f"A serializer and a shape share a name: {sorted(doubled)}")
    result["components"]["schemas"] = dict(sorted((known | components | unions).items()))
    return result
