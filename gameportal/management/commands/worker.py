import logging
import os
import signal
from argparse import SUPPRESS
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from gameportal.config.connections import limit_waits
from gameportal.server import startup
from gameportal.server.children import on_parent_exit
from gameportal.worker import Worker


class Command(BaseCommand):
    help = "Plays for the computer, reviews games and enforces clocks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, supervised: bool, **options: Any) -> None:
        # BattleCard's matrices are small, and numpy's own threads would fight the worker's.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        worker = Worker()
        if supervised:
            on_parent_exit(worker.stopping.set)
        else:
            startup.check_writable()
            startup.check_redis()
            startup.check_migrated()
            startup.check_secret_key()
        limit_waits()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: worker.stopping.set())
        worker.run()
        logging.shutdown()
        # The interpreter cannot be torn down safely under a thread that is in compiled code.
        os._exit(0)
