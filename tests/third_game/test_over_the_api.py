"""A game that the server has never heard of gets all that the others have."""

import json
import sys
from pathlib import Path

import httpx
import jsonschema_rs
import pytest

from tests.support.remote import Player
from tests.support.servers import CHECKOUT, Site

pytestmark = pytest.mark.journey


def test_one_catalog_entry_is_enough():
    with Site([sys.executable, Path(__file__).with_name("cardpost.py")], PYTHONPATH=str(CHECKOUT)) as site:
        server = site.serve()
        al = Player(server).sign_up("al")
        assert "high-card" in [kind["type"] for kind in al.get("/game-types")["results"]]

        settings = {"count_in_stats": True, "show_rules": True}
        game = al.await_turn(al.start_game("high-card", ai=2, options={"low_wins": "yes"}, settings=settings))
        assert "The lowest card takes the trick." in game["rules"]
        two_cards = {"version": game["version"], "move": {"action": "play", "cards": game["you"]["hand"][:2]}}
        refusal = al.once("POST", f"/games/{game['id']}/moves", two_cards)
        assert (refusal.status_code, refusal.json()["code"]) == (422, "not-one-of-yours")

        game = al.finish(game)
        assert sum(game["result"]["scores"]) == 4
        [row] = al.get("/leaderboards/current?type=high-card")["results"]
        assert (row["points"], row["games"]) == (int(0 in game["result"]["winners"]), 1)
        verified = site.run("verify", "-", input=json.dumps(al.get(f"/games/{game['id']}/record")))
        assert verified.returncode == 0, verified.stderr

        components = httpx.get(f"{server.url}/openapi.json", trust_env=False, timeout=60).json()["components"]
        assert "HighCardTable" in components["schemas"]
        for name, value in [("Game", game), *(("Event", event) for event in al.events(game))]:
            jsonschema_rs.validate({"$ref": f"#/components/schemas/{name}", "components": components}, value)
