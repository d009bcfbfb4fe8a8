"""The Frank's Zoo match over the API: who sees what, and all that a game gets from the server."""

import msgspec
import pytest

from games import verify
from games.engine.values import Pass
from games.rulesets.franks_zoo_match.moves import Give
from tests.games.rulesets.franks_zoo_match.positions import RULES, legal, random_match
from tests.stats.played import board, finished, profile
from tests.support.client import ok
from tests.support.tables import ZOO_MATCH, Table, events


def practice_at(seats, is_wanted):
    """The first position of this kind in a random match, and the practice game that starts there."""
    states, moves = random_match(seats)
    version = next(at for at, state in enumerate(states) if is_wanted(state))
    practice = {"dealer": 0, "deals": RULES.deals_used(states[version]), "moves": moves[:version]}
    return states[version], msgspec.json.decode(msgspec.json.encode(practice))


@pytest.fixture
def five(sign_up):
    return [sign_up(name) for name in ("ada", "ben", "cyd", "dot", "eli")]


def test_given_cards_reach_the_giver_and_the_receiver_alone(five, anybody):
    state, practice = practice_at(5, lambda state: state.board.givers)
    table = Table(five, ZOO_MATCH, practice=practice, visibility="public")
    for giver in state.board.givers:
        before = table.look(giver)
        gift, partner = before["you"]["legal_moves"][0], state.board.partner_of(giver)
        assert table.move()["you"]["given"] == gift["cards"]
        for seat, client in enumerate([*five, anybody]):
            [event] = events(client, table.game, before["seq"])
            assert event["move"] == (gift if seat in (giver, partner) else gift | {"cards": None})
        assert partner is None or table.look(partner)["you"]["received"] == gift["cards"]
    assert table.look()["table"]["phase"] == "playing"


def test_a_senior_who_cannot_help_is_not_moved_for(five, work):
    state, practice = practice_at(5, lambda state: state.board.asked and legal(state) == {Pass()})
    table = Table(five, ZOO_MATCH, settings={"auto_play_forced": True}, practice=practice)
    work.drain()
    game = table.look(state.turn)
    assert (game["version"], game["you"]["legal_moves"]) == (len(practice["moves"]), [{"action": "pass"}])


def test_a_turn_email_tells_a_senior_the_partners_and_their_own_gift(al, bo, cy, di, work, mailoutbox):
    state, practice = practice_at(4, lambda state: len(state.board.givers) == 2)
    Table([al, bo, cy, di], ZOO_MATCH, settings={"email_on_turn": True}, practice=practice)
    work.drain()
    [mail] = mailoutbox
    assert state.board.senior_of(state.turn) is None
    assert "The partners, with the senior first: " in mail.body
    assert (mail.body.count("gave up two cards: "), mail.body.count("gave up two cards.")) == (1, 1)


def test_a_tie_shares_the_win(anybody):
    finished("al", "bo", "cy", type=ZOO_MATCH, winners=(0, 1))
    assert board(anybody, type=ZOO_MATCH) == [(1, "al", 1, 1), (1, "bo", 1, 1), (3, "cy", 0, 1)]
    al, bo, cy = (profile(anybody, name)["ratings"][0]["skill"] for name in ("al", "bo", "cy"))
    assert al == bo > 1500 > cy


def test_an_illegal_gift_is_a_422_that_explains_the_rule(five):
    state, practice = practice_at(5, lambda state: Give in map(type, legal(state)))
    table = Table(five, ZOO_MATCH, practice=practice)
    gift = {"action": "give", "cards": table.look(state.turn)["you"]["hand"][:3]}
    problem = ok(table.do(state.turn, "moves", version=len(practice["moves"]), move=gift), 422)
    assert (problem["code"], problem["detail"]) == ("wrong-gift-size", "You must give exactly two cards.")


def test_a_match_of_seven_ends_verifies_and_can_be_replayed_and_practised(al, work):
    table = Table([al, *[None] * 6], ZOO_MATCH, options={"points_to_win": 8})
    game, path = table.finish(work), f"/games/{table.id}"
    assert game["result"]["scores"] == game["table"]["scores"] == game["table"]["sheet"][-1]["scores"]
    record = ok(al.get(f"{path}/record"))
    assert len(record["deals"]) > 1
    assert verify.verify(record, game["commitment"])

    first, second, *others = record["deals"][0]["hands"]
    forged = record | {
        "chosen": {"dealer": True, "deals": 1},
        "deals": [{"hands": [first + second, [], *others]}],
    }
    with pytest.raises(verify.Mismatch, match="/deals/0"):
        verify.verify(forged)

    assert ok(al.get(f"{path}/replay"))["table"] == game["table"]
    copy = ok(al.post(f"{path}/practice", json={"version": game["version"]}), 201)
    assert copy["result"] == game["result"]
    assert verify.verify(ok(al.get(f"/games/{copy['id']}/record")))


@pytest.mark.journey
def test_a_match_of_seven_can_be_reviewed(al, work):
    table = Table([al, *[None] * 6], ZOO_MATCH, options={"points_to_win": 8})
    game, path = table.finish(work), f"/games/{table.id}"
    ok(al.post(f"{path}/review"), 202)
    work.drain()
    chances = ok(al.get(f"{path}/review"))["chances"]
    assert (len(chances), chances[-1]) == (game["version"] + 1, 0 in game["result"]["winners"])
    assert len(set(chances)) > 2
