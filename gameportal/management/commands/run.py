from contextlib import AbstractContextManager

from django.core.management import call_command
from django.db import connection

from gameportal.management.commands import serve
from gameportal.server.children import supervised


class Command(serve.Command):
    help = "Migrates the database, then serves the site with a worker."

    def prepare(self) -> AbstractContextManager[None]:
        call_command("migrate", verbosity=0, interactive=False)
        connection.close()
        return supervised("worker", "--supervised")
