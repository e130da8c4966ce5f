"""A relay on loopback that stands between a browser and its server, as a poor network would."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

PIECE_BYTES = 16_384


class SlowLink:
    def __init__(self, server_port: int) -> None:
        self._server_port = server_port
        self.delay_seconds = 0.0
        self.bytes_a_second = float("inf")
        self.websockets_opened = 0
        self.address = ""
        # A connection from before the latest cut stays dead, and nobody is told.
        self._cuts = 0
        self._up = True

    def cut(self) -> None:
        self._up = False
        self._cuts += 1

    def mend(self) -> None:
        self._up = True

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        cuts = self._cuts
        loop = asyncio.get_running_loop()
        free_at = 0.0

        def deliver(piece: bytes) -> None:
            if cuts == self._cuts and not sink.is_closing():
                if piece:
                    sink.write(piece)
                else:
                    sink.close()

        while True:
            piece = b""
            with suppress(OSError):
                piece = await source.read(PIECE_BYTES)
            self.websockets_opened += piece.startswith(b"HTTP/1.1 101")
            # Never at the same instant as the piece before, or their order would be left to chance.
            free_at = max(free_at + 1e-6, loop.time()) + len(piece) / self.bytes_a_second
            loop.call_at(free_at + self.delay_seconds, deliver, piece)
            if not piece:
                return

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            if not self._up:
                raise ConnectionRefusedError
            answers, requests = await asyncio.open_connection("127.0.0.1", self._server_port)
        except OSError:
            writer.close()
            return
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self._carry(reader, requests), self._carry(answers, writer))


@contextmanager
def slow_link(server_address: str) -> Iterator[SlowLink]:
    link = SlowLink(urlsplit(server_address).port or 80)
    listening = threading.Event()
    finished = threading.Event()

    async def serve() -> None:
        server = await asyncio.start_server(link.relay, "127.0.0.1", 0)
        link.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        listening.set()
        await asyncio.to_thread(finished.wait)
        server.close()

    thread = threading.Thread(target=asyncio.run, args=(serve(),))
    thread.start()
    listening.wait()
    try:
        yield link
    finally:
        finished.set()
        thread.join()
