"""A club's news, by push and by email."""

import pytest

from config.core import limits
from games.services import club_news
from tests.support.client import ok, person
from tests.support.tournaments import club_of, duplicate, swiss


@pytest.fixture
def club(clock, al, bo):
    return club_of(al, bo)


def appoint(organiser, club, name, is_organiser=True):
    ok(organiser.patch(f"/clubs/{club}/members/{name}", json={"organiser": is_organiser}))


@pytest.mark.parametrize("hold", [duplicate, swiss])
def test_each_member_but_its_maker_hears_once_of_a_new_tournament(
    al, club, hold, work, mailoutbox, monkeypatch
):
    monkeypatch.setattr(club_news, "MEMBERS_AT_A_TIME", 2)
    code = ok(al.get(f"/clubs/{club}"))["invite_code"]
    members = [person(f"p{n}", email=f"p{n}@example.com") for n in range(4)]
    for member in members:
        ok(member.post(f"/clubs/{club}/join", json={"invite_code": code}))
    ok(members[0].patch("/me", json={"email_notices": False}))
    path = hold(al, club)
    work.drain()
    assert sorted(mail.to[0][:2] for mail in mailoutbox) == ["bo", "p1", "p2", "p3"]
    assert mailoutbox[0].subject.startswith("Thursdays has a new tournament: ")
    assert f"/#{path}" in mailoutbox[0].body


def test_every_service_carries_news_that_has_no_game(al, bo, club, add, service, work):
    add(bo, service)
    path = duplicate(al, club)
    work.drain()
    [push] = service.received
    assert (push.message["type"], push.message["club_id"]) == ("tournament.created", club)
    assert path == f"/tournaments/{push.message['tournament_id']}" == push.message["url"].partition("#")[2]
    assert not push.message["game_id"]


@pytest.mark.parametrize(
    ("language", "subjects"),
    [
        ("en", ["You are now an organiser of Thursdays", "You are no longer a member of Thursdays"]),
        ("hu", ["Mostantól szervező vagy ebben a klubban", "Már nem vagy tagja ennek a klubnak"]),
        (
            "kk",
            ["Сіз енді Thursdays клубының ұйымдастырушысысыз", "Сіз енді Thursdays клубының мүшесі емессіз"],
        ),
    ],
)
def test_a_member_hears_of_an_appointment_and_a_removal(
    al, bo, club, add, web, work, mailoutbox, language, subjects
):
    ok(bo.patch("/me", json={"language": language}))
    add(bo, web)
    for _ in range(2):
        appoint(al, club, "bo")
        work.drain()
    ok(al.delete(f"/clubs/{club}/members/bo"), 204)
    work.drain()
    assert web.types == ["club.made_organiser", "club.removed"]
    assert [mail.subject.partition(":")[0] for mail in mailoutbox] == subjects
    assert [push.message["title"] for push in web.received] == [mail.subject for mail in mailoutbox]


def test_nothing_is_sent_that_is_no_longer_true_or_was_ones_own_doing(
    al, bo, club, add, web, work, mailoutbox
):
    add(bo, web)
    appoint(al, club, "bo")
    appoint(al, club, "bo", False)
    ok(al.post(f"{duplicate(al, club)}/close"))
    work.drain()
    duplicate(al, club)
    ok(bo.post(f"/clubs/{club}/leave"), 204)
    work.drain()
    assert (web.received, mailoutbox) == ([], [])


def test_an_organiser_cannot_fill_a_mailbox(al, club, work, mailoutbox, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "CLUB_NOTICES", limits.CLUB_NOTICES._replace(quota=2))
    for _ in range(3):
        appoint(al, club, "bo")
        work.drain()
        appoint(al, club, "bo", False)
    assert len(mailoutbox) == 2
