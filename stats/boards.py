"""Which boards there are, and the order of the players on them. Boards' names and places are stored."""

from itertools import product
from typing import NamedTuple

ALL = "all"
ALL_TIME = "all-time"
PEOPLE, SOLO = "people", "solo"
POOLS = (ALL, PEOPLE, SOLO)

_POINT = 2**31
ABOVE_EVERYBODY = -(2**62)


class Score(NamedTuple):
    points: int
    games: int
    place: int
    """One number to sort by: the lower the better, and equal for players who share a rank."""


def by_wins(points: int, games: int) -> Score:
    """More points rank higher, then fewer games."""
    return Score(points, games, games - points * _POINT)


def by_rating(rating: int, games: int) -> Score:
    return Score(rating, games, -rating)


def leaderboard(period: str, type: str = ALL, pool: str = ALL) -> str:
    return f"{period}/{type}/{pool}"


def rating_board(type: str) -> str:
    return f"ratings/{type}"


def leaderboards_of(month: str, type: str, pool: str) -> list[str]:
    """The eight boards on which one result counts."""
    return [leaderboard(*parts) for parts in product((month, ALL_TIME), (type, ALL), (pool, ALL))]


def period_of(board: str) -> str:
    return board.partition("/")[0]
