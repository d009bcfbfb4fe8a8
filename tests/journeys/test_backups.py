"""A site moves from SQLite to PostgreSQL and back, with games in progress."""

import gzip
import re
import stat
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.remote import PASSWORD, Player
from tests.support.servers import Postgres, Redis, Site
from tests.support.tournament_plans import duplicate_body, swiss_body
from tests.support.uncompiled import UNCOMPILED

pytestmark = pytest.mark.journey


def succeeds(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup of a running site. One game waits for Al, and one for an AI, because no worker runs."""
    path = tmp_path_factory.mktemp("backups") / "saved.gz"
    with Site() as site:
        al = Player(site.web()).sign_up("al")
        counted = {"options": {"target": 100}, "settings": {"count_in_stats": True}}
        games = [al.start_game("kentucky-discard", **counted), al.move(al.lead_a_game())]
        succeeds(site, "backup", path)
        refused = site.run("restore", path)
        return path, al.token, games, refused


def test_games_go_on_to_their_end_on_postgresql_and_its_backup_opens_on_sqlite(saved, tmp_path):
    path, token, games, _ = saved
    with (
        Postgres() as postgres,
        Redis() as redis,
        Site(UNCOMPILED, DATABASE_URL=postgres.new_database(), CELERY_BROKER_URL=redis.url) as site,
    ):
        succeeds(site, "restore", path)
        al = Player(site.web(), token=token)
        assert [al.game(game) for game in games] == games
        site.worker("--lanes", "moves")
        site.scheduler()
        ended = [al.finish(game) for game in games]
        # A new seat needs an id, which shows that the sequences were moved on.
        ended.append(al.await_turn(al.move(al.lead_a_game())))
        board, events = al.get("/leaderboards/all-time"), [al.events(game) for game in ended]
        assert "Archived: 2." in site.run("archive", "--older-than", "0").stdout
        succeeds(site, "backup", tmp_path / "later.gz")
    assert [(row["username"], row["games"]) for row in board["results"]] == [("al", 1)]

    with Site() as site:
        succeeds(site, "restore", tmp_path / "later.gz")
        al = Player(site.web())
        al.token = al.post("/tokens", username="al", password=PASSWORD)["token"]
        assert [al.game(game) for game in ended] == ended
        assert [al.events(game) for game in ended] == events
        assert al.get("/leaderboards/all-time")["results"] == board["results"]
        assert al.move(ended[-1])["version"] == ended[-1]["version"] + 1


def test_a_club_with_its_talk_friends_and_tournaments_moves_to_postgresql_and_back(tmp_path):
    def seen(player):
        answers = {path: player.get(path) for path in paths}
        # Links name the server, and a game says when it was read.
        return re.sub(r"127.0.0.1:\d+|'server_time': '[^']*'", "", str(answers))

    with Site(UNCOMPILED) as site:
        server = site.web()
        al, bo, cy = (Player(server).sign_up(name) for name in ("al", "bo", "cy"))
        club = al.post("/clubs", name="Csütörtök")
        at_club, code = f"/clubs/{club['id']}", {"invite_code": club["invite_code"]}
        for member in (bo, cy):
            member.post(f"{at_club}/join", **code)
        assert al.request("DELETE", f"{at_club}/members/cy").is_success
        assert al.request("PUT", f"{at_club}/embed", {}).is_success
        assert al.request("PUT", "/me/friends/bo").is_success
        table = f"/games/{al.start_game('franks-zoo', 1, [bo], club=club['id'], name='Table 1')['id']}"
        bo.post(f"{table}/messages", text="Сәлем\n🦊")
        al.post(f"{table}/messages", phrase="hello")
        later = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
        plans = duplicate_body(club["id"], boards=2, ends_at=later), swiss_body(club["id"], starts_at=later)
        cup, league = (f"/tournaments/{al.post('/tournaments', **plan)['id']}" for plan in plans)
        for tournament in (cup, league):
            al.post(f"{tournament}/join")
        board = al.post(f"{cup}/play")
        paths = [
            at_club,
            f"{at_club}/members",
            f"{at_club}/embed",
            "/me/friends",
            "/me/inbox",
            f"{table}/messages",
        ]
        paths += [f"{table}/talk", f"{table}/events", "/tournaments", f"{cup}/boards", f"{league}/standings"]
        before = seen(al)
        succeeds(site, "backup", tmp_path / "first.gz")

    with (
        Postgres() as postgres,
        Site(UNCOMPILED, DATABASE_URL=postgres.new_database(), CELERY_BROKER_URL="memory://") as site,
    ):
        succeeds(site, "restore", tmp_path / "first.gz")
        server = site.web()
        al, bo, cy = (Player(server, token=one.token) for one in (al, bo, cy))
        assert seen(al) == before
        assert cy.once("POST", f"{at_club}/join", code).status_code == 404
        assert al.post(f"{cup}/play")["id"] == board["id"]
        # Each of these takes the next number of a sequence.
        Player(server).sign_up("di").post(f"{at_club}/join", **code)
        assert bo.request("PUT", "/me/friends/al").is_success
        bo.post(f"{cup}/join")
        assert bo.post(f"{cup}/play")["commitment"] == board["commitment"]
        assert bo.once("GET", f"/games/{board['id']}").status_code == 404
        before = seen(al)
        succeeds(site, "backup", tmp_path / "second.gz")

    with Site(UNCOMPILED) as site:
        succeeds(site, "restore", tmp_path / "second.gz")
        assert seen(Player(site.web(), token=al.token)) == before


def test_only_its_owner_can_read_a_backup_and_it_holds_no_token(saved):
    path, token, *_ = saved
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert token.encode() not in gzip.decompress(path.read_bytes())


def test_a_database_with_accounts_is_not_overwritten(saved):
    *_, refused = saved
    assert refused.returncode == 1
    assert "already has accounts" in refused.stderr


def test_a_backup_that_was_cut_short_is_refused(saved, tmp_path):
    (tmp_path / "short.gz").write_bytes(saved[0].read_bytes()[:-20])
    with Site() as site:
        done = site.run("restore", tmp_path / "short.gz")
    assert done.returncode == 1
    assert "is not a whole cardpost backup" in done.stderr
