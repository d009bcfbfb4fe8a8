import pytest
from django.utils import translation

from accounts import links
from accounts.models import Account
from tests.support.client import ok, person
from tests.support.pages import Browser
from tests.support.tables import DISCARD, Table, create, fixed, invite


def test_each_turn_email_is_in_its_readers_language_and_leaves_none_behind(site, clock, work, mailoutbox):
    readers = {"al": "en", "bela": "hu", "dana": "kk", "ed": ""}
    people = [person(name, email=f"{name}@example.com", language=code) for name, code in readers.items()]
    table = Table(people, DISCARD, settings={"email_on_turn": True}, practice=fixed(DISCARD))
    for seat in range(3):
        ok(table.do(seat, "moves", version=seat, move={"action": "bid", "amount": 85 + 5 * seat}))
        with translation.override("hu"):
            work.drain()
            assert translation.get_language() == "hu"
    expected = [
        ("hu", "Te jössz: Kentucky Discard", "al 85 pontot licitált.", "Nem kérek ilyen levelet"),
        (
            "kk",
            "Сіздің кезегіңіз: Kentucky Discard",
            "bela 90 ұпайға тапсырыс берді.",
            "Бұл хаттардан бас тарту",
        ),
        ("en", "Your turn in Kentucky Discard", "dana bid 95.", "Stop these emails"),
    ]
    for mail, (language, subject, *lines) in zip(mailoutbox, expected, strict=True):
        html = mail.alternatives[0].content
        assert mail.subject == subject
        assert f'<html lang="{language}">' in html
        assert all(line in mail.body and line in html for line in lines)


def test_an_invitation_is_in_the_language_of_the_invited(site, work, mailoutbox):
    person("dana", email="dana@example.com", language="kk")
    create(person("bela", language="hu"), seats=[{"kind": "me"}, invite("dana"), {"kind": "ai"}])
    work.drain()
    assert [mail.subject for mail in mailoutbox] == ["bela сізді «Фрэнктің зообағы» ойынына шақырады"]


def test_the_first_email_follows_the_header_at_sign_up(anybody, work, mailoutbox):
    body = {"username": "bela", "password": "password", "email": "bela@example.com"}
    ok(anybody.post("/accounts", json=body, headers={"Accept-Language": "hu-HU"}), 201)
    work.drain()
    [mail] = mailoutbox
    assert mail.subject == "Erősítsd meg a címedet a cardposton"
    assert "bela ezt a címet adta meg" in mail.body


@pytest.mark.parametrize(
    ("language", "label", "error"),
    [
        ("hu", "Jelszó", "Legalább 8 karakter legyen (most 3)."),
        ("kk", "Құпиясөз", "Кемінде 8 таңба болуы керек (қазір 3)."),
    ],
)
def test_a_form_and_its_errors_follow_the_header(site, language, label, error):
    browser = Browser()
    browser.headers["Accept-Language"] = language
    page = browser.submit(browser.open("/account/sign-up"), username="bela", password="abc")
    assert page.headers["Content-Language"] == language
    assert label in page.text
    assert error in page.text


@pytest.fixture
def signed_in(site):
    """A browser that asks for Hungarian, with the cookie of an account that has chosen Kazakh."""
    account = person("dana", email="dana@example.com", language="kk").account
    account.set_password("password")
    account.save()
    browser = Browser()
    browser.headers["Accept-Language"] = "hu"
    return browser.sign_in("dana")


def test_the_account_page_follows_the_setting_but_the_tables_words_do_not(signed_in):
    page = signed_in.open("/account")
    assert page.headers["Content-Language"] == "kk"
    assert "Деректерімді жүктеп алу" in page.text
    assert signed_in.open("/words.json").headers["Content-Language"] == "hu"


def test_the_consent_page_follows_the_setting(signed_in, al):
    app = ok(al.post("/apps", json={"name": "Deck", "redirect_uris": ["https://deck.example/back"]}), 201)
    query = {"client_id": app["client_id"], "response_type": "code", "scope": "read"}
    query |= {"code_challenge": "x" * 43, "code_challenge_method": "S256"}
    page = signed_in.open("/oauth/authorize", params=query).text
    assert "Deck қолданбасына рұқсат бересіз бе?" in page
    assert "Ойындарыңыз бен қолыңыздағы карталарды көру" in page


def test_a_link_from_an_email_opens_in_the_accounts_language(site):
    person("bela", email="bela@example.com", language="hu")
    page = Browser().open(links.UNSUBSCRIBE.url(Account.objects.get()))
    assert page.headers["Content-Language"] == "hu"
    assert "Nem kérek ilyen levelet" in page.text
