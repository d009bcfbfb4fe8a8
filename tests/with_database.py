"""`python -m tests.with_database COMMAND...` runs it on a throwaway PostgreSQL where one can be made."""

import os
import subprocess
import sys

from tests.support.servers import Postgres, postgres_programs


def main(command):
    if "TEST_DATABASE_URL" in os.environ:
        return subprocess.call(command)
    if not postgres_programs():
        print("PostgreSQL is not installed, so the tests run on SQLite.", flush=True)
        return subprocess.call(command)
    with Postgres() as postgres:
        print("The tests run on a throwaway PostgreSQL.", flush=True)
        return subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": postgres.url})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
