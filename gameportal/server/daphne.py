"""daphne, with our limits, one-line errors and a clean stop."""

import asyncio
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip - it must install Twisted's reactor first
from autobahn.websocket.compress_deflate import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol

from gameportal.core.limits import MAX_SOCKET_MESSAGE_BYTES, MAX_UPLOAD_BYTES

_LARGEST_FRAGMENT_BYTES, _MOST_UNREAD_BYTES = 200_000, 500_000
_UPLOAD_REFUSAL = f"The request is larger than {MAX_UPLOAD_BYTES // 1000} KB.\n".encode()


class _LimitedRequest(WebRequest):  # type: ignore[misc]
    """Twisted stores a whole body before Django hears of it, so a huge one is refused here."""

    _received = 0

    def __init__(self, *args: Any) -> None:
        # Twisted would parse each form on the event loop, and nothing reads the result.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)
        self._count(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._count(self.content.tell() + len(data)):
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._received <= MAX_UPLOAD_BYTES:
            super().process()

    def _count(self, size: int) -> bool:
        """Returns whether the body is still acceptable."""
        if self._received <= MAX_UPLOAD_BYTES < size:
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
                b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%b"
                % (len(_UPLOAD_REFUSAL), _UPLOAD_REFUSAL)
            )
            # Closing at once would reset the connection before the sender read the answer.
            asyncio.get_event_loop().call_later(2, self.transport.loseConnection)
        self._received = max(self._received, size)
        return self._received <= MAX_UPLOAD_BYTES


class _LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Twisted would keep all that a client does not read. It says when its buffer is full."""

    _unread: int | None = None

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        self.unregisterProducer()
        self.registerProducer(self, True)

    def pauseProducing(self) -> None:  # noqa: N802
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:  # noqa: N802
        self._unread = None

    stopProducing = resumeProducing  # noqa: N815

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        if self._unread is not None:
            self._unread += len(data)
            if self._unread > _MOST_UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
        super().sendData(data, *args, **kwargs)


def _compression(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    """A frame is much like the last, so a window that holds one leaves little to send."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(
                offer,
                request_max_window_bits=10 if offer.accept_max_window_bits else 0,
                window_bits=min(offer.request_max_window_bits or 15, 14),
                mem_level=3,
                max_message_size=_LARGEST_FRAGMENT_BYTES,
            )
    return None


class PortalServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: Any, host: str, port: int, *, proxy: bool, on_ready: Callable[[], Any]
    ) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            # This one binds what we send too.
            websocket_max_message_size=_LARGEST_FRAGMENT_BYTES,
            websocket_max_frame_size=MAX_SOCKET_MESSAGE_BYTES,
            websocket_connect_timeout=10,
            websocket_handshake_timeout=10,
            proxy_forwarded_address_header="X-Forwarded-For" if proxy else None,
            proxy_forwarded_proto_header="X-Forwarded-Proto" if proxy else None,
            ready_callable=self._prepare,
        )
        self._on_ready = on_ready
        self.failure = ""

    def _prepare(self) -> None:
        self.ws_factory.protocol = _LimitedSocket
        self.ws_factory.perMessageCompressionAccept = _compression
        build = self.http_factory.buildProtocol

        def build_limited(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = _LimitedRequest
            return protocol

        self.http_factory.buildProtocol = build_limited
        self._ready = asyncio.ensure_future(self._on_ready())

    def listen_error(self, failure: Any) -> None:
        self.failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    def kill_all_applications(self) -> Any:
        # daphne's own assumes that every connection still has its application.
        for details in self.connections.values():
            details.setdefault("application_instance", self._ready)
        return super().kill_all_applications()
