"""The figures, as Markdown tables."""

from collections.abc import Iterable, Mapping

from benchmarks.moves.measuring import Cost

PEER = "boardgame.io"


def against_peer(costs: Mapping[tuple[str, str], Cost]) -> None:
    """Costs go by scenario and server. The peer's row is the one for the same scenario, or else its first."""
    plain = next((cost for (_, name), cost in costs.items() if name == PEER), None)
    rows = []
    for (scenario, name), cost in costs.items():
        peer = costs.get((scenario, PEER), plain)
        parts = (cost.ms_each(seconds) for seconds in (cost.server, cost.database))
        rows.append(
            [
                f"{scenario}: {name}",
                *(f"{ms:.2f}" for ms in (*parts, cost.cpu_ms)),
                f"{cost.cpu_ms / peer.cpu_ms:.2f}" if peer else "",
                f"{cost.per_second:.0f}",
                f"{cost.per_second / peer.per_second:.1f}" if peer else "",
                f"{cost.wait_ms(50):.0f}",
                f"{cost.wait_ms(99):.0f}",
                f"{cost.ms_each(cost.driver):.2f}",
            ]
        )
    head = "Server CPU-ms, Database CPU-ms, CPU-ms a move, × peer, Moves a second, × peer, p50 ms, p99 ms"
    _table(["", *head.split(", "), "Driver CPU-ms"], sorted(rows, key=lambda row: row[0].partition(":")[0]))


def pairs(costs: Mapping[str, tuple[Cost, Cost]]) -> None:
    rows = [
        [name, f"{base.cpu_ms:.2f}", f"{other.cpu_ms:.2f}", f"{other.cpu_ms / base.cpu_ms:.2f}"]
        for name, (base, other) in costs.items()
    ]
    _table(["", "First, CPU-ms", "Second, CPU-ms", "Ratio"], rows)


def _table(head: list[str], rows: Iterable[list[str]]) -> None:
    if not (lines := [head, *rows])[1:]:
        return
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    lines.insert(1, ["-" * first, *(":".rjust(width, "-") for width in widths)])
    print()
    for name, *cells in lines:
        print("|", " | ".join([name.ljust(first), *map(str.rjust, cells, widths)]), "|")
