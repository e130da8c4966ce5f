"""A class opens one lesson at the same moment: python -m tools.benchmarks.classroom [STUDENTS]

Thirty browsers would swamp the machine that is being measured. So the students speak to the server
as a browser does: they load the page, fetch its widgets, and press a button. Then Chromium joins.
"""

import asyncio
import json
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from uuid import uuid4

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from tools.browser.browsers import chromium
from tools.browser.lab import Server, lab_page, lab_server
from tools.browser.lesson_page import LessonPage

PATIENCE = 900


class Student:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._session = uuid4().hex

    def _send(self, kind: str, content: dict[str, Any], version: str = "") -> None:
        header = {
            "msg_id": uuid4().hex,
            "msg_type": kind,
            "session": self._session,
            "version": "5.3",
        }
        parts = {"header": header, "parent_header": {}, "metadata": {"version": version}}
        self._socket.write_message(json.dumps(parts | {"content": content, "channel": "shell"}))

    async def _until(self, words: str) -> Any:
        while (message := await self._socket.read_message()) is not None:
            text = message if isinstance(message, str) else message.decode(errors="ignore")
            if words in text:
                return json.JSONDecoder().raw_decode(text, text.index('{"header"'))[0]
        raise ConnectionError("The server hung up.")

    async def open(self) -> float:
        began = time.monotonic()
        address = self._server.address
        token = self._server.token
        page = await AsyncHTTPClient(max_clients=100).fetch(
            f"{address}/voila/render/lesson-1.ipynb?token={token}",
            request_timeout=PATIENCE,
            connect_timeout=PATIENCE,
        )
        kernel = re.findall(r'"kernelId": "([\w-]+)"', page.body.decode())[0]
        channels = f"/api/kernels/{kernel}/channels?session_id={self._session}&token={token}"
        self._socket = await websocket_connect(
            "ws" + address[4:] + channels, connect_timeout=PATIENCE
        )
        comm = {"comm_id": uuid4().hex}
        self._send(
            "comm_open", comm | {"target_name": "jupyter.widget.control", "data": {}}, "1.0.0"
        )
        self._send("comm_msg", comm | {"data": {"method": "request_states"}})
        states = (await self._until("update_states"))["content"]["data"]["states"]
        self._next = next(
            k for k, s in states.items() if "Next moment" in s["state"].get("description", "")
        )
        return time.monotonic() - began

    async def step(self) -> float:
        began = time.monotonic()
        click = {"method": "custom", "content": {"event": "click"}}
        self._send("comm_msg", {"comm_id": self._next, "data": click})
        await self._until("The door at Li")
        return time.monotonic() - began


def _in_a_browser(server: Server) -> float:
    with chromium() as browser, lab_page(browser, server) as page:
        began = time.monotonic()
        lesson = LessonPage(page)
        page.page.set_default_timeout(PATIENCE * 1000)
        page.open_as_student("1. Through")
        lesson.image("day").wait_for()
        seconds = time.monotonic() - began
        lesson.press("Next moment")
        return seconds


async def measure(server: Server, count: int) -> None:
    students = [Student(server) for _ in range(count)]
    opened = await asyncio.gather(*(student.open() for student in students))
    steps = await asyncio.gather(*(student.step() for student in students))
    for name, times in (("Opening", opened), ("Next moment", steps)):
        print(
            f"{name}, all {len(times)} at once: "
            f"median {statistics.median(times):.1f} s, last {max(times):.1f} s"
        )
    memory = [kernel.memory_full_info() for kernel in server.kernels()]
    own, resident = (statistics.mean(getattr(m, f) for m in memory) / 1e6 for f in ("uss", "rss"))
    print(
        f"{len(memory)} kernels, each with {own:.0f} MB of its own and {resident:.0f} MB resident"
    )
    with ThreadPoolExecutor() as pool:
        late = await asyncio.wrap_future(pool.submit(_in_a_browser, server))
    print(f"One more, in Chromium: {late:.1f} s to the map")


def main() -> None:
    words = ("serve", "--classroom")
    with tempfile.TemporaryDirectory() as scratch, lab_server(Path(scratch), words=words) as server:
        asyncio.run(measure(server, int(sys.argv[1]) if sys.argv[1:] else 30))


if __name__ == "__main__":
    main()
