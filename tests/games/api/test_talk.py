import json
import re
from datetime import timedelta

import pytest
from django.apps import apps

from accounts.models import Account
from config.core import limits
from games.db import store
from games.models import Report
from games.services import archive, talk
from tests.games.api.test_reports import QUEUE, operator, report, rule  # noqa: F401
from tests.support.client import ok, person, pointers, refused
from tests.support.tables import (
    AI,
    DISCARD,
    ME,
    OPEN,
    Table,
    create,
    do,
    eager_move,
    events,
    fixed,
    forfeit,
    invite,
)

pytestmark = pytest.mark.usefixtures("clock")

WORDS = '<b>"Szia"</b> & =1+1 %(name)s\n\ndata: Сәлем 🦊'


def say(client, game, text=WORDS):
    return ok(do(client, game, "messages", text=text), 201)


def listed(client, game, query=""):
    return ok(client.get(f"/games/{game['id']}/messages{query}"))["results"]


def unread(client):
    return ok(client.get("/me/inbox"))["results"][0]["unread"]


def set_talk(client, game, **changes):
    return ok(client.patch(f"/games/{game['id']}/talk", json=changes))


def open_feeds(*clients):
    for client in clients:
        client.feed_start = ok(client.get("/me/updates"))["last"]


def updates(client):
    return ok(client.get("/me/updates", params={"after": client.feed_start}))["results"]


def texts(told):
    return [one["message"]["text"] for one in told if one["type"] == "message"]


def shown(client, game):
    """The list, the events and the stream, which must agree."""
    found = [message["text"] for message in listed(client, game)]
    stream = client.get(f"/games/{game['id']}/stream").text
    frames = [json.loads(data) for data in re.findall("^data: (.*)", stream, re.MULTILINE)]
    assert texts(events(client, game)) == texts(frames) == found
    return found


def tables_holding(word):
    return {model.__name__ for model in apps.get_models() if word in str([*model._base_manager.values()])}


def test_everybody_seated_reads_the_same_and_nobody_else_reads_anything(al, bo, cy, di, anybody):
    game = create(al, seats=[ME, OPEN, invite("cy"), OPEN], visibility="public")
    ok(do(bo, game, "join"))
    open_feeds(al, bo, cy)
    said = say(al, game)
    assert (said["text"], said["username"], said["seat"], said["phrase"]) == (WORDS, "al", 0, None)
    assert listed(al, game) == listed(bo, game) == [said]
    assert shown(bo, game) == texts(updates(bo)) == texts(updates(al)) == [WORDS]
    assert [update["type"] for update in updates(cy)] == ["changed"]
    assert unread(cy) == 0

    for outsider in (cy, di, anybody):
        seen = events(outsider, game)
        assert [event["seq"] for event in seen] == list(range(1, said["seq"] + 1))
        assert seen[-1].keys() == {"seq", "type", "version", "turn", "at"}
        assert "Szia" not in outsider.get(f"/games/{game['id']}/stream").text
    private = Table([al, bo, None]).game
    for client, table, status in [(cy, game, 403), (di, game, 403), (di, private, 404), (anybody, game, 401)]:
        path = f"/games/{table['id']}"
        answers = [do(client, table, "messages", phrase="hello"), client.get(f"{path}/messages")]
        answers += [client.get(f"{path}/talk"), client.patch(f"{path}/talk", json={})]
        assert {answer.status_code for answer in answers} == {status}

    ok(do(bo, game, "leave"))
    ok(do(di, game, "join", seat=1))
    assert (texts(events(bo, game)), shown(di, game)) == ([], [WORDS])


def test_a_guest_sends_phrases_which_each_reads_in_their_language(al, anybody):
    guest = person("Quick Otter", guest=True)
    game = Table([al, guest, None]).game
    assert refused(do(guest, game, "messages", text="hi")) == (403, "not-for-guests")
    ok(do(guest, game, "messages", phrase=" Good Luck"), 201)
    assert events(al, game)[-1]["message"]["phrase"] == "good-luck"
    words = set()
    for language in ("en", "hu", "kk"):
        ok(al.patch("/me", json={"language": language}))
        phrases = ok(anybody.get("/phrases", headers={"Accept-Language": language}))["results"]
        [message] = listed(al, game)
        assert {"id": message["phrase"], "text": message["text"]} in phrases
        words.add(message["text"])
    assert len(words) == 3

    owner = person("owner")
    ok(owner.post("/me/guest-games", json={"token": guest.headers["Authorization"].split()[1]}))
    assert (listed(al, game)[0]["username"], unread(owner)) == ("owner", 0)


def test_a_message_disturbs_no_move_no_clock_and_no_record(al, bo, cy, di, clock):
    table = Table([al, bo, cy, di], DISCARD, practice=fixed(DISCARD), clock={"seconds_per_turn": 600})
    before, stale = table.look(), store.read(table.id)
    clock.shift(timedelta(minutes=1))
    say(bo, table.game)
    assert table.look()["deadline"] == before["deadline"]
    ok(table.do(0, "moves", version=before["version"], move=eager_move(before)))
    talk.say(game=stale, author=cy.account, text="raced", now=stale.updated_at)
    assert table.look()["version"] == before["version"] + 1

    forfeit(table.game)
    record, end = ok(al.get(f"/games/{table.id}/record")), table.look()["seq"]
    assert archive.archive_game(game_id=table.id) == "archived"
    assert say(al, table.game, "gg")["seq"] == end + 1
    assert ok(al.get(f"/games/{table.id}/record")) == record
    assert (table.look()["seq"], table.events(1)[-1]["type"]) == (end, "finished")
    assert texts(ok(bo.get(f"/games/{table.id}/events?linger=true"))["results"]) == [WORDS, "raced", "gg"]
    assert "Szia" not in al.get(f"/games/{table.id}/replay").text


def test_the_inbox_counts_what_is_unread_until_it_is_marked(al, bo):
    game = Table([al, bo, None]).game
    first, second = say(al, game, "one"), say(al, game, "two")
    assert [message["text"] for message in listed(bo, game, f"?after={first['seq']}")] == ["two"]
    assert ok(bo.get(ok(bo.get(f"/games/{game['id']}/messages?limit=1"))["next"]))["results"] == [second]
    assert (unread(al), unread(bo)) == (0, 2)
    held = {"If-None-Match": bo.get("/me/inbox").headers["ETag"]}
    assert set_talk(bo, game, read_seq=first["seq"])["unread"] == 1
    ok(bo.get("/me/inbox", headers=held))
    assert set_talk(bo, game, read_seq=0)["read_seq"] == first["seq"]
    assert set_talk(bo, game, read_seq=10**6)["read_seq"] == second["seq"]
    say(al, game, "three")
    assert unread(bo) == 1


@pytest.mark.parametrize("way", ["block", "this table", "every table"])
def test_only_the_readers_own_choice_hides_a_message(al, bo, cy, way):
    def hide(on):
        if way == "block":
            ok(bo.request("PUT" if on else "DELETE", "/me/blocks/al"), 204)
        elif way == "this table":
            assert set_talk(bo, game, muted=on)["muted"] is on
        else:
            assert ok(bo.patch("/me/talk", json={"muted": on})) == {"muted": on}
            assert set_talk(bo, game)["muted_everywhere"] is on

    game, other = Table([al, bo, cy]).game, Table([cy, bo, None]).game
    open_feeds(bo, cy)
    say(al, game, "before")
    hide(True)
    say(al, game, "after")
    say(bo, game, "mine")
    assert shown(bo, game) == texts(updates(bo)) == ["mine"]
    assert set_talk(bo, game)["unread"] == 0
    assert shown(al, game) == shown(cy, game) == texts(updates(cy)) == ["before", "after", "mine"]
    say(cy, other)
    assert bool(listed(bo, other)) is (way != "every table")
    hide(False)
    assert shown(bo, game) == ["before", "after", "mine"]


def test_a_bad_message_names_its_field_and_a_good_one_is_sent_once(al):
    game = create(al)
    for body in ({}, {"text": " \u200b\n"}, {"text": "\x07"}, {"text": "a", "phrase": "hello"}, {"text": []}):
        assert pointers(do(al, game, "messages", **body)) == ["/text"]
    assert pointers(do(al, game, "messages", text="x" * (limits.MESSAGE_LENGTH + 1))) == ["/text"]
    assert pointers(do(al, game, "messages", phrase="lead-trump")) == ["/phrase"]
    assert say(al, game, " e\u0301\r\na\u2028b\x1b[2J ")["text"] == "é\na\nb[2J"
    longest, key = {"text": "🦊" * limits.MESSAGE_LENGTH}, {"Idempotency-Key": "k"}
    for _ in range(2):
        ok(al.post(f"/games/{game['id']}/messages", json=longest, headers=key), 201)
    assert len(listed(al, game)) == 2


def test_talk_has_a_rate_and_a_most_for_each_author(al, bo, limited, clock, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", limits.MESSAGES._replace(quota=2))
    monkeypatch.setattr(limits, "MESSAGES_AT_A_TABLE", 2)
    game = Table([al, bo, None]).game
    assert [do(al, game, "messages", text="a").status_code for _ in range(3)] == [201, 201, 429]
    clock.shift(timedelta(seconds=61))
    assert refused(do(al, game, "messages", text="a")) == (409, "too-many-messages")
    say(bo, game)


@pytest.mark.parametrize(("action", "left"), [("dismiss", 2), ("remove", 1), ("mute", 1)])
def test_an_operator_reads_a_reported_message_and_rules_on_it(al, bo, cy, di, operator, action, left):  # noqa: F811
    game = Table([al, bo, cy], visibility="public").game
    open_feeds(al)
    rude = say(bo, game)["id"]
    say(bo, game, "harmless")
    wrong = [(di, "bo", {}), (al, "cy", {}), (al, "bo", {"game_id": create(al, seats=[ME, AI, AI])["id"]})]
    for client, name, more in wrong:
        assert pointers(report(client, name, message_id=rude, **more)) == ["/message_id"]
    ok(cy.put("/me/blocks/bo"), 204)
    made = ok(report(cy, "bo", message_id=rude), 201)
    assert (made["game_id"], made["message_id"]) == (game["id"], rude)

    rule(operator, action)
    for page in (QUEUE, f"{QUEUE}{made['id']}/change/"):
        assert "&lt;b&gt;&quot;Szia" in operator.open(page).text
    assert shown(al, game) == texts(updates(al)) == [WORDS, "harmless"][-left:]
    if action == "mute":
        for body in ({"text": "again"}, {"phrase": "sorry"}):
            assert refused(do(bo, game, "messages", **body)) == (403, "muted")


def test_messages_are_in_their_authors_export_and_go_with_the_account(al, bo, cy, work):
    game = Table([al, bo, cy]).game
    open_feeds(al, bo)
    said, kept = say(bo, game), say(al, game, "kept")
    ok(report(al, "bo", message_id=said["id"]), 201)
    set_talk(bo, game, muted=True)
    export = ok(bo.get("/me/export"))
    assert export["messages"] == [said]
    assert export["talk"] == [{"game_id": game["id"], "read_seq": 0, "muted": True}]
    assert tables_holding("Szia") == {"Message", "Update", "Report"}

    ok(bo.delete("/me"), 204)
    work.drain()
    assert tables_holding("Szia") == set()
    assert listed(al, game) == [kept]
    assert [update["type"] for update in updates(al)][:2] == ["changed", "message"]
    assert not Report.objects.exists()


def test_a_message_that_races_with_its_authors_deletion_is_taken_back(al, bo):
    table = Table([al, bo, None])
    game = store.read(table.id)
    ok(bo.delete("/me"), 204)
    talk.say(game=game, author=Account.objects.get(id=bo.account.id), text="Szia", now=game.updated_at)
    assert tables_holding("Szia") == set()
