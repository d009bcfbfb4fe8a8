import pytest

from accounts import signals
from accounts.models import Account, App
from tests.support.client import ok, refused

ACCOUNTS = "/admin/accounts/account/"


@pytest.fixture
def operator(browser):
    Account.objects.create_superuser("root", "password")
    assert browser.submit(browser.open("/admin/"), username="ROOT", password="password").status_code == 302
    return browser


def test_the_admin_finds_an_account_and_shows_no_secret(operator, ann):
    ok(ann.post("/apps", json={"name": "Zoo", "redirect_uris": ["zoo://in"], "confidential": True}), 201)
    assert ann.account.id in operator.open(ACCOUNTS, params={"q": "ANN"}).text
    for path in (
        f"{ACCOUNTS}{ann.account.id}/change/",
        f"/admin/accounts/app/{App.objects.get().id}/change/",
    ):
        page = operator.open(path)
        assert (page.status_code, "argon2" in page.text) == (200, False)
    assert "oauth2_provider" not in operator.open("/admin/").text


def test_an_operator_renames_and_suspends(operator, al, bo, heard):
    renamed, page = heard(signals.renamed), operator.open(f"{ACCOUNTS}{al.account.id}/change/")
    assert "already has that name" in operator.submit(page, username="BO").text
    assert operator.submit(page, username="Polite").status_code == 302
    assert renamed == ["Polite"]
    assert refused(al.get("/me")) == (401, "invalid-token")


def test_deleting_in_the_admin_empties_the_row_and_keeps_it(operator, al, work):
    operator.submit(operator.open(f"{ACCOUNTS}{al.account.id}/delete/"), post="yes")
    work.drain()
    left = Account.objects.get(id=al.account.id)
    assert (left.is_active, left.email) == (False, "")


def test_an_operator_signs_an_account_out(operator, al, bo):
    operator.submit(operator.open(ACCOUNTS), action="sign_out", _selected_action=al.account.id)
    assert [client.get("/me").status_code for client in (al, bo)] == [401, 200]
