"""A real SMTP server."""

import asyncio
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.processes import free_port


class Inbox(list):
    is_silent, seconds_to_accept = False, 0

    def __init__(self):
        super().__init__()
        # The reply to give, by command.
        self.refusals = {}

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        while self.is_silent:
            await asyncio.sleep(0.1)
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.sleep(self.seconds_to_accept)
        return "250 OK"


@contextmanager
def smtp_server(port=None):
    """Yields the list of the messages that it receives, which also has its `port`."""
    inbox = Inbox()
    inbox.port = port or free_port()
    server = Controller(inbox, hostname="127.0.0.1", port=inbox.port)
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


def send_mail_to(settings, port):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
