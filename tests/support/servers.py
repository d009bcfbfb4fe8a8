"""Real servers on free loopback ports, for journeys and benchmarks. It needs no Django.

    with Postgres() as postgres, Redis() as redis, Smtp() as smtp:
        with Site(DATABASE_URL=postgres.new_database(), CELERY_BROKER_URL=redis.url, EMAIL_URL=smtp.url) as site:
            server = site.serve()        # or site.web(), site.worker(), site.scheduler()
            httpx.get(f"{server.url}/api/v1/characters")

Each stops whatever it started, and removes its folder, when its block ends.
"""

import email
import email.policy
import glob
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import psycopg
import redis
from aiosmtpd.controller import Controller

PATIENCE = 120
CHECKOUT = Path(__file__).parents[2]
CARDPOST = [sys.executable, str(CHECKOUT / "manage.py")]
COMPILED = CHECKOUT / "build" / "compiled"
_SETTINGS = ("CARDPOST_", "CELERY_", "DATABASE_URL", "EMAIL_URL", "DJANGO_", "MAKE", "XDG_DATA")


def free_port():
    """One below the range that the system hands out, so that no client's socket takes it during a restart."""
    while True:
        with (
            suppress(OSError),
            socket.create_server(("127.0.0.1", 12_000 + secrets.randbelow(20_000))) as probe,
        ):
            return probe.getsockname()[1]


def wait_until(condition, what="the condition", seconds=PATIENCE):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain for {what}"
        time.sleep(0.05)
    return value


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def as_ordinary_user(folder):
    """Arguments for `Popen` that give up root, if this is root. The folder becomes that user's."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


class Program:
    """A process that can be stopped, killed and started again. All that it prints goes to one file."""

    url = port = process = None
    stop_signal = signal.SIGTERM

    def __init__(self, command, log, is_ready=lambda: True, **options):
        self.command, self.log, self.is_ready, self.options = list(map(str, command)), log, is_ready, options

    def start(self, wait=True):
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.process = psutil.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self):
        wait_until(lambda: not self.running or self.is_ready(), self.command)
        assert self.running, f"{self.command} ended:\n{self.output}"
        return self

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def await_line(self, text, times=1):
        """Wait until it has printed this since its latest start."""
        wait_until(lambda: self.log.read_bytes()[self._log_start :].count(text.encode()) >= times, repr(text))

    def family(self):
        """The process and all its descendants."""
        return [self.process, *self.process.children(recursive=True)] if self.running else []

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:4]) for process in self.family())

    def ask_to_stop(self):
        if self.running:
            self.thaw()
            self.process.send_signal(self.stop_signal)

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.ask_to_stop()
        try:
            return self.process.wait(30)
        except psutil.TimeoutExpired:
            self.kill()
            raise

    def freeze(self):
        """The parent comes first, so that it starts no new child."""
        if self.running:
            self.process.suspend()
        self._signal_family(signal.SIGSTOP)

    def thaw(self):
        self._signal_family(signal.SIGCONT)

    def kill(self):
        """`kill -9` for the whole family."""
        self.freeze()
        family = self._signal_family(signal.SIGKILL)
        wait_until(lambda: not self.running and not any(map(is_alive, family)), "the killed to end")

    def _signal_family(self, number):
        family = self.family()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return family


class _InFolder(ExitStack):
    def __init__(self):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="cardpost-")))

    def __enter__(self):
        try:
            self._set_up()
        except BaseException:
            self.close()
            raise
        return self

    def _set_up(self):
        pass

    def launch(self, program, wait=True):
        self.callback(program.start(wait=False).stop)
        return program.wait_until_ready() if wait else program


class Site(_InFolder):
    """One installation: a data folder and its settings. Rate limits are off unless they are set."""

    def __init__(self, command=CARDPOST, ordinary_user=False, **settings):
        super().__init__()
        self.command = list(map(str, command))
        self.data = self.folder / "data"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_SETTINGS)}
        self.env = inherited | {"CARDPOST_DATA_DIR": str(self.data), "CARDPOST_RATE_LIMITS": "off"} | settings
        # Or each of its many starts would compile all the source again.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.options = {"env": self.env, "cwd": self.folder}
        self.programs = []
        if ordinary_user:
            self.options |= as_ordinary_user(self.folder)
            self.env["HOME"] = str(self.folder)
        else:
            # Every test server shares the compiled AI, which is slow to make.
            COMPILED.mkdir(parents=True, exist_ok=True)
            self.data.mkdir(mode=0o700)
            (self.data / "compiled").symlink_to(COMPILED)

    def __exit__(self, *error):
        """They are all asked at once, and then waited for one by one."""
        for program in self.programs:
            program.ask_to_stop()
        return super().__exit__(*error)

    def run(self, *arguments, **options):
        """Run a command to its end."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=300, **self.options | options)

    def serve(self, *arguments, port=None, wait=True):
        return self._listen("serve", arguments, port, wait)

    def web(self, *arguments, port=None, wait=True):
        return self._listen("web", arguments, port, wait)

    def worker(self, *arguments):
        return self.launch(self._program("worker", *arguments))

    def scheduler(self):
        return self.launch(self._program("scheduler"))

    def mail(self):
        """What was kept in the data folder for want of a mail server."""
        return [_read_mail(path.read_bytes()) for path in sorted((self.data / "mail").glob("*.eml"))]

    def _listen(self, command, arguments, port, wait):
        port = port or free_port()
        program = self._program(command, "--port", port, *arguments)
        program.url, program.port = f"http://127.0.0.1:{port}", port
        program.is_ready = lambda: answers(f"{program.url}/healthz")
        return self.launch(program, wait)

    def _program(self, *arguments):
        log = self.folder / f"{len(self.programs)}-{arguments[0]}.log"
        self.programs.append(Program([*self.command, *arguments], log, **self.options))
        return self.programs[-1]


def answers(url):
    try:
        return bool(httpx.get(url, trust_env=False, verify=False))
    except httpx.TransportError:
        return False


def postgres_programs():
    """The folder of PostgreSQL's server programs, or None. Debian keeps them off the PATH."""
    debian = sorted(glob.glob("/usr/lib/postgresql/*/bin"), key=lambda path: float(Path(path).parent.name))
    initdb = shutil.which("initdb", path=os.pathsep.join([*reversed(debian), os.environ.get("PATH", "")]))
    return Path(initdb).resolve().parent if initdb else None


class Postgres(_InFolder):
    """A new cluster; `program` is its server. Unless it is `durable`, commits do not wait for the disk."""

    def __init__(self, durable=False, **settings):
        super().__init__()
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        place = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        self.settings = place | {"fsync": "on" if durable else "off", "max_connections": 200} | settings

    def _set_up(self):
        programs, data = postgres_programs(), self.folder / "data"
        assert programs, "PostgreSQL's server programs are not installed"
        options = {"cwd": self.folder, **as_ordinary_user(self.folder)}
        initdb = [
            programs / "initdb",
            "-D",
            data,
            "-U",
            "postgres",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
        ]
        subprocess.run([*initdb, "--no-sync"], check=True, stdout=subprocess.DEVNULL, **options)
        command = [programs / "postgres", "-D", data, *(f"--{k}={v}" for k, v in self.settings.items())]
        self.program = Program(command, self.folder / "log", self._accepts, **options)
        self.program.stop_signal = signal.SIGINT
        self.launch(self.program)

    def _accepts(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
            return True
        return False

    def execute(self, statement):
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """The URL of an empty database."""
        name = f"cardpost_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"


class Redis(_InFolder):
    """It keeps nothing on disk, so a restart of its `program` empties it."""

    def _set_up(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = self.enter_context(redis.Redis.from_url(self.url))
        command = ["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.program = self.launch(Program(command, self.folder / "log", self._accepts, cwd=self.folder))

    def _accepts(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()
        return False


class Smtp:
    """A mail server that keeps what it receives in `messages`."""

    def __init__(self, port=None):
        self.port = port or free_port()

    def __enter__(self):
        self.messages = []
        self._server = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=PATIENCE)
        self._server.start()
        self.url = f"smtp://127.0.0.1:{self._server.port}"
        return self

    def __exit__(self, *error):
        self._server.stop()

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(_read_mail(envelope.content))
        return "250 OK"


def _read_mail(content):
    return email.message_from_bytes(content, policy=email.policy.default)
