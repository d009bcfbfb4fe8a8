"""Figures as a Markdown table that also reads well in a terminal."""

from collections.abc import Iterable, Sequence


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column names each row, and the others are aligned right."""
    lines = [head, *rows]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    lines.insert(1, ["-" * first, *(":".rjust(width, "-") for width in widths)])
    return "\n".join(
        f"| {' | '.join([name.ljust(first), *map(str.rjust, cells, widths)])} |" for name, *cells in lines
    )
