"""A page's websocket to its kernel, which can be cut and taken up again with nothing lost.

Jupyter's own forgets whatever was on the wire when it broke, and a widget that has missed one
message stays wrong. Here each end counts the kernel messages that it has received, and keeps those
that it has sent until the other end has counted them. Kernel messages are binary, and a count is
text. The browser's end is link.js, in the Voilà template.
"""

import asyncio
import json
from collections import deque
from contextlib import suppress
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler
from voila.tornado.kernel_websocket_handler import (
    VoilaKernelWebsocketHandler,
    read_header_from_binary_message,
)

from histwar.kernel_connection import KernelConnection

# A page that has been away for so long that this much waits for it has to be opened again.
MOST_WAITING_BYTES = 32_000_000
# The websocket close code that tells a page not to try again.
ENDED = 4404
V1_PROTOCOL = "v1.kernel.websocket.jupyter.org"


def _write(socket: WebSocketHandler, message: bytes | str) -> None:
    """Whatever a closing socket drops is sent again on the next."""
    with suppress(WebSocketClosedError):
        sending = WebSocketHandler.write_message(socket, message, isinstance(message, bytes))
        sending.add_done_callback(_ignore_failure)


def _ignore_failure(sending: "asyncio.Future[None]") -> None:
    if not sending.cancelled():
        sending.exception()


class Link:
    """What outlasts a socket: the connection to the kernel, and what the page may have missed."""

    def __init__(self, connection: Any, socket: "KernelSocket") -> None:
        self.connection, self.socket = connection, socket
        self.received, self.ended = 0, False
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = self._confirmed = 0

    def send(self, message: bytes) -> None:
        if self.ended:
            return
        self._waiting.append(message)
        self._waiting_bytes += len(message)
        _write(self.socket, message)
        # One large download may be over the limit by itself.
        if self._waiting_bytes - len(message) > MOST_WAITING_BYTES and self.socket.is_closed:
            self.end()

    def confirm(self, count: int) -> None:
        """The page has received that many."""
        while self._confirmed < count and self._waiting:
            self._waiting_bytes -= len(self._waiting.popleft())
            self._confirmed += 1

    def attach(self, socket: "KernelSocket", count: int) -> None:
        if self.socket is not socket:
            self.socket.close()
        self.socket = self.connection.websocket_handler = socket
        self.confirm(count)
        _write(socket, str(self.received))
        for message in self._waiting:
            _write(socket, message)

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            self._waiting.clear()
            self.connection.disconnect()
            self.socket.close(ENDED)


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """A client that gives no `received` argument gets Jupyter's ordinary protocol."""

    link: Link | None = None

    @property
    def is_closed(self) -> bool:
        return self.ws_connection is None or self.ws_connection.is_closing()

    @property
    def kernel_websocket_connection_class(self) -> type[KernelConnection]:
        return KernelConnection

    @property
    def _links(self) -> dict[str, Link]:
        return self.kernel_manager.links.setdefault(self.kernel_id, {})

    async def pre_get(self) -> None:
        self._count = self.get_argument("received", None)
        if self._count is not None and not self._count.isdecimal():
            raise HTTPError(400)
        # An unknown kernel is a 404.
        self.kernel_manager.get_kernel(self.kernel_id)
        self._session = self.get_argument("session_id", "")
        if self._count is not None and self._session in self._links:
            self.link = self._links[self._session]
            self.connection = self.link.connection
        else:
            await super().pre_get()

    async def open(self, kernel_id: str) -> None:
        if self._count is None:
            await super().open(kernel_id)
        elif self.link is None:
            self.link = self._links[self._session] = Link(self.connection, self)
            await super().open(kernel_id)
            _write(self, str(self.link.received))
        elif self.link.ended:
            self.close(ENDED)
        else:
            WebSocketMixin.open(self)
            self.link.attach(self, int(self._count))

    async def on_message(self, message: bytes | str) -> None:
        link = self.link
        if link is None:
            if self.connection:
                super().on_message(message)
        elif link.socket is not self or link.ended:
            return
        elif isinstance(message, bytes):
            link.received += 1
            super().on_message(message)
        elif await ensure_async(link.connection.kernel_manager.is_alive()):
            link.confirm(int(message) if message.isdecimal() else 0)
            _write(self, str(link.received))
        else:
            link.end()

    def _header_of(self, message: bytes | str) -> Any:
        """Voilà's reader, given the older protocol, would take its first bytes for a vast size."""
        if isinstance(message, str):
            return json.loads(message)["header"]
        if self.connection.subprotocol == V1_PROTOCOL:
            return read_header_from_binary_message(message)
        return deserialize_binary_message(message)["header"]

    def write_message(self, message: bytes | str, binary: bool = False) -> None:
        header = self._header_of(message)
        # As in Voilà, a page is never sent code.
        if header and header.get("msg_type") == "execute_input":
            return
        if self.link and isinstance(message, bytes):
            self.link.send(message)
        else:
            _write(self, message)

    def write_error(self, status_code: int, **_: Any) -> None:
        """Jupyter's error page needs files that Voilà does not serve."""
        self.finish()

    def send_ping(self) -> None:
        with suppress(WebSocketClosedError):
            super().send_ping()

    def on_close(self) -> None:
        if self.link is None and self.connection:
            super().on_close()
