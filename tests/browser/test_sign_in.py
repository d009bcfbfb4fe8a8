"""One sign-in for the table, the account's pages and an app's consent, on a phone."""

import re
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.support.remote import PASSWORD, Player

pytestmark = pytest.mark.browser


@pytest.fixture
def client_id(sign_up, server):
    app = {
        "name": "Pocket zoo",
        "redirect_uris": [f"{server.url}/healthz", f"{server.url}/oauth2-redirect.html"],
    }
    return sign_up("Author").request("POST", "/apps", app).json()["client_id"]


@pytest.fixture
def app_link(client_id, server):
    query = {"client_id": client_id, "response_type": "code", "redirect_uri": f"{server.url}/healthz"}
    return f"{server.url}/oauth/authorize?" + urlencode(
        query | {"code_challenge": "x" * 43, "code_challenge_method": "S256"}
    )


def sign_in(visitor, player):
    visitor.field("Name").fill(player.name)
    visitor.field("Password").fill(PASSWORD)
    visitor.button("Sign in").click()


def is_signed_out_everywhere(visitor, app_link):
    for address in (app_link, f"{visitor.url}/account", f"{visitor.url}/#/account"):
        visitor.page.goto(address)
        expect(visitor.page.locator("h1")).to_have_text("Sign in")
    return visitor.token is None


def test_signing_in_and_out_at_the_table_does_both_for_the_pages(visit, sign_up, app_link):
    al, visitor = sign_up(), visit(device=PHONE).open("/sign-in")
    sign_in(visitor, al)
    visitor.sees("You have no games yet.")
    visitor.page.goto(app_link)
    visitor.sees(f"Signed in as {al.name}")
    visitor.page.goto(f"{visitor.url}/account")
    visitor.page.wait_for_url("**/#/account")
    visitor.button("Sign out").click()
    visitor.sees("Pull up a chair")
    assert is_signed_out_everywhere(visitor, app_link)


def test_signing_in_and_out_on_the_way_to_an_app_does_both_for_the_table(visit, sign_up, app_link):
    al, visitor = sign_up(), visit(device=PHONE)
    visitor.page.goto(app_link)
    sign_in(visitor, al)
    visitor.sees("Allow Pocket zoo?")
    expect(visitor.open("/account").field("Name")).to_have_value(al.name)
    visitor.page.goto(app_link)
    visitor.button("Sign out").click()
    visitor.sees("I forgot my password")
    assert is_signed_out_everywhere(visitor, app_link)


def test_a_token_that_only_the_table_holds_is_found_and_its_end_is_told(visit, sign_up, app_link):
    al = sign_up()
    visitor = visit(al, PHONE)
    visitor.excuse("401.*/api/v1/games")
    visitor.page.goto(app_link)
    visitor.sees(f"Signed in as {al.name}")
    # No sooner: if the page learned of it before the click, that would start a guest's game.
    visitor.page.route(
        "**/api/v1/games", lambda route: (al.request("DELETE", "/me/tokens/current"), route.continue_())
    )
    visitor.open("/").button("Play Kentucky Discard").click()
    visitor.sees("You have been signed out.")
    assert is_signed_out_everywhere(visitor, app_link)


def test_a_guest_from_an_app_plays_at_the_table_and_keeps_the_game_in_an_account(visit, app_link):
    guest = visit(device=PHONE)
    guest.page.goto(app_link)
    guest.button("Continue as a guest").click()
    guest.button("Allow").click()
    guest.page.wait_for_url(re.compile("code="))
    guest.open("/").button("Play Kentucky Discard").click()
    game_id = guest.game_id
    guest.page.goto(app_link)
    guest.link("Make an account").click()
    guest.field("Name").fill("Once a guest")
    guest.field("Password").fill(PASSWORD)
    guest.button("Make my account").click()
    guest.sees("Signed in as Once a guest")
    expect(guest.open("/games").page.locator(f".games a[href$='{game_id}']")).to_be_visible()


def test_a_guest_who_opens_a_turn_email_signs_in_and_arrives_at_the_game(visit, sign_up):
    al, guest = sign_up(), visit(device=PHONE).open("/")
    game = al.request("POST", "/games", {"type": "kentucky-discard"}).json()
    guest.excuse("404.*/api/v1/games/")
    guest.button("Play Kentucky Discard").click()
    assert guest.game_id != game["id"]
    guest.open("/games/none").sees("This game has already started")
    of_no_game = guest.page.locator("main").inner_text()
    assert guest.open_game(game).page.locator("main").inner_text() == of_no_game
    sign_in(guest, al)
    assert guest.game_id == game["id"]


def test_a_guest_who_opens_an_invitation_signs_in_and_can_accept(visit, sign_up, server):
    al, bo = sign_up(), sign_up("Bo")
    seats = [{"kind": "me"}, {"kind": "invite", "username": bo.name}, {"kind": "ai"}]
    game = al.request("POST", "/games", {"type": "franks-zoo", "seats": seats}).json()
    guest = SimpleNamespace(token=Player(server).request("POST", "/guests").json()["token"])
    visitor = visit(guest, PHONE).open_game(game)
    visitor.link("Your game? Sign in").click()
    sign_in(visitor, bo)
    expect(visitor.button("Accept")).to_be_visible()


def test_the_docs_authorize_in_a_popup_and_the_account_revokes_the_app(visit, sign_up, client_id):
    al = sign_up()
    visitor = visit()
    page = visitor.page
    page.goto(f"{visitor.url}/docs")
    page.locator(".auth-wrapper .authorize").click()
    page.get_by_role("textbox", name="client_id").fill(client_id)
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Apply given OAuth2 credentials").click()
    popup = opened.value
    popup.get_by_label("Name").fill(al.name)
    popup.get_by_label("Password").fill(PASSWORD)
    popup.get_by_role("button", name="Sign in").click()
    popup.get_by_role("button", name="Allow", exact=True).click(no_wait_after=True)
    expect(page.get_by_text("Authorized", exact=True)).to_be_visible()

    apps = visitor.open("/account").panel("Apps that you have allowed")
    expect(apps).to_contain_text(re.compile("Pocket zoo.*make your moves"))
    visitor.button("Revoke").click()
    visitor.sees("No app can act for you.")
    assert al.request("GET", "/me/authorizations").json()["results"] == []
