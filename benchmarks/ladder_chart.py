"""The ladder as a bar chart."""

from html import escape

from games.catalog import CATALOG
from games.engine.characters import LAST_UNTRAINED, Character

WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 780, 360, 52, 48, 308


def chart(slug: str, rungs: dict[Character, tuple[float, float, float]]) -> str:
    """An SVG of each character's win rate against Acorn, given with the two ends of its interval."""
    rules = CATALOG[slug].rules
    par, title = (
        1 / len(rules.teams(rules.default_seats)),
        f"{rules.name}: games won against {LAST_UNTRAINED.name}",
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#222">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        f'<text x="{WIDTH / 2}" y="24" font-size="15">{escape(title)}, with 95% intervals</text>',
        *(_rule(share / 100, f"{share}%", 'stroke="#e3e3e3"') for share in range(0, 101, 20)),
        *(_bar(character, *rung) for character, rung in rungs.items()),
        _rule(par, "par", 'stroke="#b3261e" stroke-dasharray="5 4"'),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _height(share: float) -> float:
    return round(BOTTOM - share * (BOTTOM - TOP), 1)


def _rule(share: float, label: str, look: str) -> str:
    y = _height(share)
    return (
        f'<path d="M{LEFT} {y}H{WIDTH - 8}" {look}/>'
        f'<text x="{LEFT - 6}" y="{y + 4:.1f}" text-anchor="end">{label}</text>'
    )


def _bar(character: Character, rate: float, low: float, high: float) -> str:
    x = LEFT + 60 * character.level - 30
    return (
        f'<path d="M{x} {BOTTOM}V{_height(rate)}" stroke="#7fb3a3" stroke-width="40"/>'
        f'<path d="M{x - 5} {_height(low)}h10h-5V{_height(high)}h-5h10" stroke="#222" fill="none"/>'
        f'<text x="{x}" y="{_height(high) - 5:.1f}">{rate:.0%}</text>'
        f'<text x="{x}" y="{BOTTOM + 18}">{character.level}</text>'
        f'<text x="{x}" y="{BOTTOM + 34}">{escape(character.name)}</text>'
    )
