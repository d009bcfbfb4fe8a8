"""Barred and suspended accounts in the daily tournaments."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Account
from accounts.services import moderation
from games.models import Appearance
from games.services.tournaments import schedule
from stats.models import Bar
from tests.games.tournaments.test_dailies import daily
from tests.stats.test_fair_play import impose, lift
from tests.support.client import ok, refused
from tests.support.tournaments import club_of, duplicate, play_out, standings


@pytest.mark.parametrize("sanction", ["bar", "suspension"])
@pytest.mark.parametrize("days", [0, 1])
def test_they_are_off_the_standings_until_it_is_lifted(
    al, bo, anybody, operator, clock, work, monkeypatch, sanction, days
):
    monkeypatch.setattr(schedule, "DAILY_BOARDS", 1)
    path = daily(anybody)
    for one in (al, bo):
        ok(one.post(f"{path}/join"))
        play_out(one, ok(one.post(f"{path}/play")), work)
    Appearance.objects.filter(entrant__account=al.account).update(result=1)
    clock.shift(timedelta(days=days))
    work.drain()

    account = Account.objects.get(username="al")
    if sanction == "bar":
        impose(operator, "bar", account=account.id)
    else:
        moderation.suspend(account=account, now=timezone.now())
    work.drain()
    [(name, (rank, score))] = standings(anybody, path, "rank", "score").items()
    assert (name, rank, ok(anybody.get(path))["entrants"]) == ("bo", 1, 1)
    assert refused(anybody.get(f"{path}/standings?around=al")) == (404, "not-ranked")
    if days:
        listed = ok(anybody.get(f"{path}/boards/1"))["results"]
        assert sorted(row["username"] for row in listed) == ["Acorn", "Bramble", "Vesper", "bo"]

    if sanction == "bar":
        lift(operator, Bar.objects.get())
    else:
        account.is_active = True
        account.save()
    work.drain()
    assert standings(anybody, path, "rank", "score") == {"al": (1, 100), "bo": (2, score)}
    assert ok(anybody.get(path))["entrants"] == 2


def test_a_barred_player_can_play_in_a_clubs_tournament_but_in_no_daily(al, operator, work):
    path = daily(al)
    ok(al.post(f"{path}/join"))
    impose(operator, "bar", account=al.account.id)
    work.drain()
    assert {refused(al.post(f"{path}/{step}")) for step in ("join", "play")} == {(403, "barred")}
    left = ok(al.post(f"{path}/withdraw"))
    assert (left["you"], left["entrants"]) == (None, 0)
    assert list(standings(al, duplicate(al, club_of(al), al))) == ["al"]
