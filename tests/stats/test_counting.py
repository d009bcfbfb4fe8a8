import pytest

from tests.support.client import ok
from tests.support.tables import DISCARD, ZOO, Table

COUNTED = {"count_in_stats": True}


@pytest.mark.parametrize("type", [ZOO, DISCARD])
def test_a_player_is_on_the_board_as_soon_as_the_game_is_over(al, anybody, work, type):
    game = Table([al, None, None, None], type, COUNTED).finish(work)
    points = int(0 in game["result"]["winners"])
    row = {"rank": 1, "player_id": al.account.id, "username": "al", "points": points, "games": 1}
    assert ok(anybody.get("/leaderboards/current?around=AL"))["results"] == [row]
    assert ok(anybody.get("/leaderboards"))["results"][0]["players"] == 1
    assert ok(anybody.get("/players-of-the-month"))["results"] == []
    assert ",al," in anybody.get("/leaderboards/all-time/csv").text
