from datetime import timedelta

import pytest

from accounts import signals
from tests.support.client import ok, pointers, refused


def test_me_needs_a_token(anybody):
    assert refused(anybody.get("/me")) == (401, "not-signed-in")


def test_settings_left_out_keep_their_value(al):
    ok(al.patch("/me", json={"settings": {"show_rules": True}, "email_notices": False}))
    me = ok(al.patch("/me", json={"settings": {"count_in_stats": True}}))
    assert [name for name, on in me["settings"].items() if on] == ["count_in_stats", "show_rules"]
    assert (me["email_notices"], me["email"]) == (False, "al@example.com")


def test_a_language_is_set_and_unset(al):
    assert ok(al.patch("/me", json={"language": "HU"}))["language"] == "hu"
    assert ok(al.patch("/me", json={"language": None}))["language"] is None
    assert pointers(al.patch("/me", json={"language": "xx"})) == ["/language"]


def test_a_field_that_cannot_be_set_is_named(al):
    assert pointers(al.patch("/me", json={"email_confirmed": True})) == ["/email_confirmed"]


def test_a_new_name_frees_the_old_one(al, sign_up, heard):
    renamed = heard(signals.renamed)
    assert ok(al.patch("/me", json={"username": "Alma"}))["username"] == "Alma"
    sign_up("al")
    assert refused(al.patch("/me", json={"username": "AL"})) == (409, "username-taken")
    assert renamed == ["Alma"]


def test_away_is_read_with_any_offset_and_cleared(clock, al, heard):
    changed = heard(signals.away_changed)
    me = ok(al.put("/me/away", json={"until": "2030-03-20T14:00:00+02:00", "note": "Sailing"}))
    assert me["away"] == {"until": "2030-03-20T12:00:00Z", "note": "Sailing"}
    ok(al.delete("/me/away"), 204)
    ok(al.delete("/me/away"), 204)
    assert ok(al.get("/me"))["away"] is None
    assert changed == ["al", "al"]


@pytest.mark.parametrize(
    "until", ["2030-03-10T11:00:00Z", "2031-03-12T12:00:00Z", "2030-04-01T12:00:00", "soon"]
)
def test_away_must_end_within_the_coming_year(clock, al, until):
    assert pointers(al.put("/me/away", json={"until": until})) == ["/until"]


def test_away_ends_by_itself_at_the_time_last_given(clock, al, work, heard):
    ok(al.put("/me/away", json={"until": "2030-03-11T12:00:00Z"}))
    ok(al.put("/me/away", json={"until": "2030-03-13T12:00:00Z"}))
    changed = heard(signals.away_changed)
    clock.shift(timedelta(days=2))
    work.drain()
    assert ok(al.get("/me"))["away"]
    clock.shift(timedelta(days=1))
    assert ok(al.get("/me"))["away"] is None
    work.drain()
    assert changed == ["al"]
