import os
import signal
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from blokus.bridge.engine import Engine
from blokus.bridge.play import Bridge
from blokus.bridge.site import RefusedError, Site, SiteError
from blokus.engine.gtp_client import ProgramError
from gameportal.core import arguments


class Command(BaseCommand):
    help = "Plays Blokus Duo on a site with a GTP engine, as the bot of GAMEPORTAL_TOKEN."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", help="the site's address")
        parser.add_argument("--gtp", required=True, metavar="COMMAND", help="starts the engine")
        parser.add_argument(
            "--timeout",
            type=arguments.duration,
            default=120,
            help="seconds after which a silent engine is restarted, 120 by default",
        )

    def handle(self, url: str, gtp: str, timeout: float, **options: Any) -> None:
        # So that the engine is stopped too.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        engine = Engine(gtp, timeout)
        try:
            site = Site(url, os.environ.get("GAMEPORTAL_TOKEN", "").strip(), self._report)
            Bridge(site, engine, self._report).run()
        except (ProgramError, RefusedError, SiteError) as error:
            raise CommandError(error) from error
        finally:
            engine.stop()

    def _report(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
