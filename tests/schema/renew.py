"""Record the schema's examples again, and write docs/openapi.json: `python -m tests.schema.renew`"""

import json
import sys
from pathlib import Path

import pytest

COMMITTED = Path(__file__).parents[2] / "docs" / "openapi.json"
ADVICE = "Run `python -m tests.schema.renew`, and commit what it writes."
WIDTH = 200


def laid_out(value, indent=""):
    """JSON with whatever fits on one line kept there, which makes for short files and readable diffs."""
    flat, deeper = json.dumps(value, ensure_ascii=False), indent + " "
    if len(flat) <= WIDTH or not isinstance(value, dict | list):
        return flat
    if isinstance(value, list):
        lines = [deeper + laid_out(item, deeper) for item in value]
    else:
        lines = [f"{deeper}{json.dumps(key)}: {laid_out(item, deeper)}" for key, item in value.items()]
    return f"{flat[0]}\n" + ",\n".join(lines) + f"\n{indent}{flat[-1]}"


def promises(document):
    """The names that clients are written against."""
    types = document["components"]["schemas"]
    return {
        *(
            f"{one['operationId']}: {method} {path}"
            for path, item in document["paths"].items()
            for method, one in item.items()
        ),
        *(f"{name}.{field}" for name, one in types.items() for field in one.get("properties", ())),
        *types["ErrorCode"]["enum"],
    }


def test_renew(fresh_examples):
    """It is a test because the tour needs the tests' database. No other run collects it."""
    from config.schema.examples import RECORDED
    from config.schema.views import generate

    RECORDED.write_text(laid_out(dict(sorted(fresh_examples.items()))) + "\n", encoding="utf-8")
    renewed = json.loads(generate())
    if COMMITTED.exists():
        withdrawn = sorted(promises(json.loads(COMMITTED.read_bytes())) - promises(renewed))
        assert withdrawn == [], (
            "Clients may use these. If they were never released, delete docs/openapi.json first."
        )
    COMMITTED.write_text(laid_out(renewed) + "\n", encoding="utf-8")


if __name__ == "__main__":
    sys.exit(pytest.main([__file__, "--quiet"]))
