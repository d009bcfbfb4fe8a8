"""The table's JavaScript passes its JSDoc type check, and is formatted."""

import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    "command", ["tsc --project .", "prettier --check --print-width 110 ../../games/static/table"]
)
def test_the_source_passes(tools, command):
    program, *arguments = command.split()
    checked = subprocess.run(
        [tools / ".bin" / program, *arguments], cwd=Path(__file__).parent, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr
