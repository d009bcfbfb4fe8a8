"""cardpost as a new user gets it: installed outside the checkout, and driven by the README's own example."""

import ast
import re
import subprocess
import sys
import venv
from zipfile import ZipFile

import httpx
import pytest

from tests.support.servers import CHECKOUT, Postgres, Redis, Site, Smtp, wait_until

pytestmark = pytest.mark.journey


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


class Installation:
    def __init__(self, folder):
        self.folder = folder
        venv.create(folder / "env")
        self.command = [folder / "env/bin/cardpost"]

    def install(self, *what):
        pip = [
            sys.executable,
            "-m",
            "pip",
            "--python",
            self.folder / "env/bin/python",
            "install",
            "--no-compile",
        ]
        run(*pip, "--constraint", CHECKOUT / "constraints.txt", *what, cwd=self.folder)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("installed"))
    run(sys.executable, "-m", "build", "--wheel", "--outdir", installation.folder, cwd=CHECKOUT)
    installation.install(*installation.folder.glob("*.whl"))
    return installation


def test_the_wheel_leaves_out_the_sandbox(installed):
    [wheel] = installed.folder.glob("*.whl")
    names = ZipFile(wheel).namelist()
    assert "config/asgi.py" in names
    assert [name for name in names if name.startswith("config/sandbox/")] == []


def run_example(server, after_signing_up=lambda: None):
    """The README's example, word for word but for the port. Returns its variables."""
    [source] = re.findall(r"```python\n(.*?)```", (CHECKOUT / "README.md").read_text(), re.DOTALL)
    statements = ast.parse(source.replace("http://127.0.0.1:8000", server.url)).body
    variables = {}
    for statement in statements:
        if isinstance(statement, ast.For):
            after_signing_up()
        exec(compile(ast.Module([statement], []), "README.md", "exec"), variables)
    return variables


def assert_played_both_and_is_ranked(example):
    games = example["call"]("/games?mine=true")["results"]
    assert {(game["type"], game["status"]) for game in games} == {
        ("franks-zoo", "finished"),
        ("kentucky-discard", "finished"),
    }
    wins = sum(0 in game["result"]["winners"] for game in games)
    [row] = example["board"]["results"]
    assert (row["rank"], row["username"], row["points"], row["games"]) == (1, example["name"], wins, 2)


def assert_serves_its_own_files(server):
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        for page in ("/", "/docs", "/admin/login/", "/account/forgot"):
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', http.get(page).raise_for_status().text)
            assert {http.get(file).status_code for file in files} == {200}, page
        in_hungarian = http.get("/api/v1/game-types", headers={"Accept-Language": "hu"}).json()
        assert in_hungarian["results"][0]["name"] == "Frank állatkertje"


def text_of(message):
    return message.get_body(["plain"]).get_content()


def test_from_a_wheel_with_nothing_configured(installed):
    with Site(installed.command, first_start=True, CARDPOST_RATE_LIMITS="on") as site:
        server = site.serve()
        assert_serves_its_own_files(server)
        example = run_example(server)
        assert_played_both_and_is_ranked(example)
        [confirmation] = wait_until(site.mail, "the confirmation email")
        assert confirmation["To"] == f"{example['name']}@example.org"
        assert (site.data / "secret-key").stat().st_mode & 0o077 == 0
        assert server.stop() == 0
        assert "Traceback" not in server.output


def test_a_git_url_installs_the_files_of_the_wheel(installed, tmp_path):
    """So the tests of the wheel hold for it too. It fails while a new file is not yet committed."""
    installed.install("--no-deps", "--target", tmp_path, f"git+{CHECKOUT.as_uri()}")
    [wheel] = installed.folder.glob("*.whl")
    assert [name for name in ZipFile(wheel).namelist() if not (tmp_path / name).is_file()] == []
    assert (tmp_path / "bin/cardpost").is_file()


def test_on_postgresql_and_redis_with_a_mail_server(installed):
    def confirm():
        [message] = wait_until(lambda: smtp.messages, "the confirmation email")
        httpx.post(re.search(r"http://\S+", text_of(message))[0], trust_env=False).raise_for_status()

    with Postgres() as postgres, Redis() as redis, Smtp() as smtp:
        places = {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url, "EMAIL_URL": smtp.url}
        with Site(installed.command, first_start=True, **places) as site:
            server = site.serve()
            assert_serves_its_own_files(server)
            example = run_example(server, after_signing_up=confirm)
            assert_played_both_and_is_ranked(example)

            # The example moves before an email can be sent, and none is sent for a turn that has been taken.
            game = example["call"]("/games", type="kentucky-discard", settings={"email_on_turn": True})
            link = f"{server.url}/games/{game['id']}"
            [turn] = wait_until(lambda: [m for m in smtp.messages if link in text_of(m)], "the turn email")
            assert turn["Subject"] == "Your turn in Kentucky Discard"
            assert link in turn.get_body(["html"]).get_content()
            assert turn["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
            assert not site.mail()
