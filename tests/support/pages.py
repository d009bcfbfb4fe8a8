"""Use the server-rendered pages and the links in emails as a browser would."""

import re

from tests.support.client import Client

SITE = "http://localhost"


class Browser(Client):
    def open(self, path, **options):
        return self.get(SITE + path if path.startswith("/") else path, follow_redirects=True, **options)

    def submit(self, page, to=None, **fields):
        [token, *_] = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)
        return self.post(SITE + to if to else page.url, data={"csrfmiddlewaretoken": token, **fields})

    def sign_in(self, username, password="password"):
        answer = self.submit(self.open("/account/sign-in"), username=username, password=password)
        assert answer.status_code == 302, answer.text
        return self


def link_in(message):
    return re.search(r"https?://\S+", message.body).group()
