import gc
import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from gameportal import backups
from gameportal.config.connections import limit_waits, use_pool
from gameportal.core import arguments
from gameportal.server import startup
from gameportal.web import editions


class Command(BaseCommand):
    help = "Serves the site with daphne. A `worker` must run beside it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 for the whole network")
        parser.add_argument("--port", type=arguments.port, default=8000)
        parser.add_argument(
            "--behind-proxy", action="store_true", help="trust X-Forwarded-For and -Proto"
        )

    def prepare(self) -> AbstractContextManager[None]:
        startup.check_migrated()
        return nullcontext()

    def handle(self, host: str, port: int, behind_proxy: bool, **options: Any) -> None:
        address = startup.free_address(host, port)
        startup.check_writable()
        startup.check_redis()
        backups.clear_drafts()
        names = startup.names_of(host)
        settings.ALLOWED_HOSTS += names
        if behind_proxy:
            # daphne reads this header only if X-Forwarded-For is there too.
            settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        with self.prepare():
            # Imported late: daphne installs Twisted's reactor, which other commands do not need.
            from gameportal.server.daphne import PortalServer  # noqa: I001
            from gameportal.server.application import application, upkeep

            editions.note_last_restore()
            startup.check_secret_key()
            limit_waits()
            use_pool()

            async def announce() -> None:
                await upkeep.started()
                _tune_interpreter()
                self.stdout.write(f"{settings.SITE_NAME} is at http://{names[0]}:{port}/")
                self.stdout.flush()

            server = PortalServer(application, address, port, proxy=behind_proxy, on_ready=announce)
            server.run()
        if server.failure:
            raise CommandError(f"Cannot listen on {host} port {port}: {server.failure}.")


def _tune_interpreter() -> None:
    # What has been loaded by now stays, so the collector need not keep scanning it.
    gc.freeze()
    # After each of its queries a move waits this long for a busy thread. The default is 5 ms.
    sys.setswitchinterval(0.001)
