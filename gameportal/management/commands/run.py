from contextlib import AbstractContextManager

from gameportal.management.commands import serve
from gameportal.server import startup
from gameportal.server.children import supervised


class Command(serve.Command):
    help = "Migrates the database, then serves the site with a worker."

    def prepare(self) -> AbstractContextManager[None]:
        startup.migrate()
        return supervised("worker", "--supervised")
