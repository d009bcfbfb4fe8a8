"""The dailies, and standings that are too long to score with every result."""

from datetime import timedelta

from django.utils import timezone

from config.core import limits
from config.core.jobs import outbox
from config.core.models import Job
from games.models import Game, Tournament
from games.services.tournaments import progress, schedule
from tests.games.notifications.push.conftest import web  # noqa: F401
from tests.support.client import Client, ok, person, refused
from tests.support.tables import DISCARD, ZOO
from tests.support.tournaments import play_out, standings


def daily(client, **query):
    found = ok(client.get("/tournaments", params={"daily": True, "type": ZOO, **query}))["results"]
    return f"/tournaments/{found[0]['id']}"


def test_they_open_and_close_by_themselves_at_midnight_in_the_sites_zone(
    clock,
    al,
    cy,
    anybody,
    work,
    settings,
    monkeypatch,
    mailoutbox,
    web,  # noqa: F811
):
    settings.MONTH_TIME_ZONE = "Asia/Tokyo"
    monkeypatch.setattr(schedule, "DAILY_BOARDS", 1)
    outbox.start_chores(now=timezone.now())
    work.drain()
    assert sorted(Tournament.objects.values_list("type", flat=True)) == [ZOO, DISCARD]
    assert not Game.objects.exists()
    path = daily(anybody)
    assert ok(anybody.get(path))["ends_at"] == "2030-03-10T15:00:00Z"

    guest, bot = (
        Client(ok(anybody.post("/guests"), 201)["token"]),
        person("tin", email="t@example.com", bot=True),
    )
    assert {refused(one.post(f"{path}/join")) for one in (cy, guest)} == {(403, "address-not-confirmed")}
    assert refused(bot.post(f"{path}/join")) == (403, "people-only")
    ok(al.post(f"{path}/join"))
    assert refused(al.post(f"{path}/close")) == (403, "not-organiser")
    game = play_out(al, ok(al.post(f"{path}/play")), work)
    ok(al.post("/me/devices", json=web.device()), 201)

    # Its job was given up, and the chore brings it back.
    outbox.pending(progress.TASK).update(sweep_at=None)
    clock.shift(timedelta(hours=3))
    assert refused(al.post(f"{path}/play")) == (409, "tournament-closed")
    work.drain()
    assert Tournament.objects.filter(status="playing").count() == 2
    assert daily(anybody, status="finished") == path != daily(anybody)
    assert ok(anybody.get(f"/games/{game['id']}/replay"))["hands"]
    assert [(one.message["type"], one.message["body"]) for one in web.received] == [
        ("tournament.finished", "Your rank is 1 of 1.")
    ]
    assert mailoutbox == []
    assert Job.objects.filter(kind=progress.TASK).count() == 2


def test_long_standings_follow_within_the_delay_and_are_paged_and_told_in_batches(
    clock, anybody, work, monkeypatch
):
    monkeypatch.setattr(schedule, "DAILY_BOARDS", 1)
    monkeypatch.setattr(limits, "LIVE_RESULTS", 2)
    monkeypatch.setattr(progress, "ENTRANTS_AT_A_TIME", 2)
    path, people = daily(anybody), [person(f"p{n}", email=f"p{n}@example.com") for n in range(5)]
    for one in people:
        ok(one.post(f"{path}/join"))
        work.drain()
    play_out(people[4], ok(people[4].post(f"{path}/play")), work)
    for one in people[:4]:
        ok(one.post(f"{path}/play"))
    Tournament.objects.get(type=ZOO).appearances.filter(entrant=None).update(result=-99)
    assert set(standings(anybody, path, "rank", "played").values()) == {(1, 0)}
    clock.shift(limits.STANDINGS_DELAY)
    work.drain()

    def rows(page):
        return [(row["username"], row["rank"]) for row in page["results"]]

    top = ok(anybody.get(f"{path}/standings?limit=2"))
    below = ok(anybody.get(top["next"]))
    assert (rows(top), rows(below)) == ([("p4", 1), ("p0", 2)], [("p1", 2), ("p2", 2)])
    assert ok(anybody.get(below["previous"])) == top
    around = ok(anybody.get(f"{path}/standings", params={"around": " P3 ", "limit": 3}))
    assert (rows(around), around["next"]) == ([("p2", 2), ("p3", 2)], None)
    assert refused(anybody.get(f"{path}/standings?around=nobody")) == (404, "not-ranked")

    clock.shift(timedelta(days=1))
    for sealed in (3, 1, 0):
        work.drain()
        assert Game.objects.filter(sealed=True).count() == sealed
        clock.shift(progress.PAUSE)
    assert not Game.objects.filter(status="playing").exists()


def test_an_export_has_a_board_from_the_close_and_does_not_wait_to_be_told(clock, al, work, monkeypatch):
    path = daily(al)
    ok(al.post(f"{path}/join"))
    play_out(al, ok(al.post(f"{path}/play")), work)
    assert ok(al.get("/me/export"))["games"][0]["record"] is None
    monkeypatch.setattr(progress, "settle", lambda *_: False)
    clock.shift(timedelta(days=1))
    work.drain()
    [game] = ok(al.get("/me/export"))["games"]
    assert game["sealed"]
    assert game["record"] == ok(al.get(f"/games/{game['id']}/record"))
