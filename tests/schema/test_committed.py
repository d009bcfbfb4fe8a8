import json

from tests.schema.renew import ADVICE, COMMITTED
from tests.support.schema import schema


def differences(old, new, place=""):
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [] if old == new else [place]
    return [
        found
        for key in old | new
        for found in differences(old.get(key, ...), new.get(key, ...), f"{place}/{key}")
    ]


def test_the_committed_schema_is_the_one_that_is_served():
    stale = differences(json.loads(COMMITTED.read_bytes()), schema())
    assert stale == [], f"docs/openapi.json is stale. {ADVICE}"
