"""`make test-postgres`: the in-process tests that use a database, on a PostgreSQL of their own."""

import os
import subprocess
import sys

from tests.support.processes import Postgres

if __name__ == "__main__":
    with Postgres("-c", "fsync=off") as server:
        command = [sys.executable, "-m", "pytest", "--database-only", *sys.argv[1:]]
        done = subprocess.run(command, env=os.environ | {"TEST_DATABASE_URL": server.url()})
    sys.exit(done.returncode)
