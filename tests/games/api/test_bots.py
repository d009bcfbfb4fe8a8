"""Bot accounts."""

from games.db import store
from games.notifications import letters
from tests.support.client import ok, person, pointers, refused
from tests.support.tables import AI, ME, OPEN, ZOO, Table, create, do, events, invite


def match(client):
    return ok(client.post("/quick-match", json={"type": ZOO}))


def test_a_bot_is_one_for_good_and_is_marked(sign_up, al):
    bot = sign_up("Clanker", bot=True)
    assert [ok(client.get("/me"))["bot"] for client in (bot, al)] == [True, False]
    assert pointers(bot.patch("/me", json={"bot": False})) == ["/bot"]
    game = create(al, seats=[ME, invite("clanker"), AI])
    assert [seat["bot"] for seat in ok(do(bot, game, "join"))["seats"]] == [False, True, False]
    assert {event["name"] for event in events(al, game) if event.get("bot")} == {"Clanker"}
    ok(al.put("/me/blocks/clanker"), 204)
    assert ok(al.get("/me/blocks"))["results"][0]["bot"] is True


def test_a_record_says_who_is_a_bot(sign_up, al, work):
    game = Table([al, sign_up("Clanker", bot=True), None]).finish(work)
    assert ok(al.get(f"/games/{game['id']}/record"))["bots"] == [1]


def test_an_email_says_who_is_a_bot(sign_up, al, work, mailoutbox):
    game = create(sign_up("Clanker", bot=True), seats=[ME, invite("al"), AI])
    work.drain()
    assert mailoutbox[-1].subject == "Clanker (bot) invites you to play Frank's Zoo"
    assert letters.others_at(store.read(game["id"]), al.account.id).startswith("Clanker (bot), ")


def test_quick_match_brings_a_bot_and_a_person_together_in_no_order(al, bo, cy):
    first, second = person("first", bot=True), person("second", bot=True)
    create(cy, seats=[ME, invite("first"), OPEN, OPEN], visibility="public")
    of_a_bot, of_people = match(first), match(al)
    assert (match(first)["id"], match(bo)["id"]) == (of_a_bot["id"], of_people["id"])
    assert len({of_a_bot["id"], of_people["id"], match(second)["id"]}) == 3
    assert refused(do(second, of_people, "join")) == (403, "people-only")
    assert refused(do(al, of_people, "invitations", username="second")) == (403, "people-only")
    assert of_people["id"] not in second.get("/games?status=waiting").text
    ok(do(cy, of_a_bot, "join"))
