"""Voilà, with only the routes that the students' pages need."""

import asyncio
import os
import re
import secrets
import shutil
import signal
import socket
import tempfile
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import psutil
import tornado.web
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop, PeriodicCallback
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.handler import TornadoVoilaHandler

from histwar.classroom.contents import PageEntry, contents, index_page
from histwar.classroom.link import KernelSocket, Link
from histwar.errors import InputError, check_port
from histwar.files import checked_folder
from histwar.own_jupyter import use_own_jupyter

LOOPBACK = "127.0.0.1"
FIRST_PORT = 8866
PORTS_TRIED = 20
MOST_PAGES = 80
DESK = "histwar-desk"
DESK_DAYS = 120
_KEPT_ROUTES = (
    "/api/kernels/",
    "/voila/templates/",
    "/voila/static/",
    "/voila/labextensions/",
    "/voila/api/themes/",
    "/voila/api/shutdown/",
)
_REFUSED = (
    "This address is incomplete or out of date. Ask your teacher for the whole address, and open "
    "it in this tab to keep any answers that you have typed."
)


class _Plain(JupyterHandler):
    """Voilà's own pages for errors and for logging in ask the internet for their style."""

    async def prepare(self, **_: Any) -> None:
        await super().prepare(_redirect_to_login=False)
        if not self.current_user:
            raise tornado.web.HTTPError(403)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(_REFUSED if status_code == 403 else f"{self._reason}.")


class _Index(_Plain):
    def get(self, path: str) -> None:
        if path:
            raise tornado.web.HTTPError(404)
        self.finish(index_page(self.settings["entries"]))


class _Page(_Plain, TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str) -> None:
        if len(self.kernel_manager) >= MOST_PAGES:
            raise tornado.web.HTTPError(
                503, reason="Too many pages are open. Close one, and reload"
            )
        # Reading it sets its cookie, which a page needs to shut its kernel as it closes.
        _ = self.xsrf_token
        await TornadoVoilaHandler.get(self, path)


class _Kernels(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # By kernel, and then by the page's session.
        self.links: dict[str, dict[str, Link]] = {}

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        # Each kernel would warn the teacher that its loopback connection is not encrypted.
        return await super().start_kernel(**options, extra_arguments=["--log-level=ERROR"])

    def remove_kernel(self, kernel_id: str) -> Any:
        removed = super().remove_kernel(kernel_id)
        for link in self.links.pop(kernel_id, {}).values():
            link.end()
        return removed


def _notebook(entry: PageEntry) -> Any:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.v4.new_notebook(metadata={"kernelspec": kernel, "title": entry.title})


def own_addresses() -> list[str]:
    """Read from the network cards, so that nothing is sent."""
    cards = psutil.net_if_addrs().values()
    found = [each.address for card in cards for each in card if each.family == socket.AF_INET]
    return [a for a in found if not a.startswith(("127.", "169.254."))] or [LOOPBACK]


class Classroom(Voila):  # type: ignore[misc]
    entries: dict[str, PageEntry]
    desks: Path

    def seat(self, request: Any, notebook: Any, cwd: str) -> Any:
        """A browser keeps its desk, so that a student finds their saved games again."""
        desk = request.get_cookie(DESK, "")
        if not re.fullmatch("[0-9a-f]{24}", desk):
            desk = secrets.token_hex(12)
        request.set_cookie(DESK, desk, expires_days=DESK_DAYS, httponly=True, samesite="Lax")
        entry = self.entries[Path(request.path_args[0]).stem]
        call = f"show({str(self.desks / desk)!r}, {entry.function!r}, {list(entry.arguments)!r})"
        code = f"from histwar.classroom.pages import show\n{call}"
        notebook.cells = [nbformat.v4.new_code_cell(code)]
        return notebook

    def init_handlers(self) -> list[Any]:
        routes = super().init_handlers()
        options = next(route[2] for route in routes if route[1] is TornadoVoilaHandler)
        channels = next(route for route in routes if route[0].endswith("/channels"))
        routes[routes.index(channels)] = (channels[0], KernelSocket)
        return [
            *(route for route in routes if route[0].startswith(_KEPT_ROUTES)),
            (rf"/voila/render/((?:{'|'.join(self.entries)})\.ipynb)", _Page, options),
            ("/(.*)", _Index),
        ]

    def _bind(self) -> int:
        for port in range(self.port, min(self.port + PORTS_TRIED, 65536)):
            with suppress(OSError):
                self.app.listen(port, self.ip)
                return port
        raise InputError(f"No port from {self.port} on is free. Choose another with --port.")

    def listen(self) -> None:
        try:
            query = f"?token={self.token}" if self.token else ""
            tail = f":{self._bind()}/{query}"
            print(f"The student view is running at http://{LOOPBACK}{tail}")
            for address in own_addresses() if self.token else ():
                print(f"Share this address with the class: http://{address}{tail}")
            if not self.token:
                print("Only this computer can connect. Add --classroom to let students in.")
            print("Keep this window open. Ctrl-C stops it.", flush=True)
            if self.open_browser:
                webbrowser.open(f"http://{LOOPBACK}{tail}")
            IOLoop.current().run_sync(self._until_stopped)
        finally:
            shutil.rmtree(self.connection_dir)

    async def _until_stopped(self) -> None:
        stopped = asyncio.Event()
        loop = asyncio.get_running_loop()
        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, lambda *_: loop.call_soon_threadsafe(stopped.set))
        # Windows runs a signal's handler only when the loop wakes.
        PeriodicCallback(lambda: None, 500).start()
        await stopped.wait()
        await self.kernel_manager.shutdown_all(now=True)


def _config(classroom: bool, idle_minutes: float) -> Config:
    config = Config()
    idle = max(1, round(60 * idle_minutes))
    config.Voila.ip = "0.0.0.0" if classroom else LOOPBACK
    config.Voila.token = secrets.token_hex(8) if classroom else ""
    config.Voila.log_level = "ERROR"
    # Without a token, a page from elsewhere must not reach it under another host's name.
    config.Voila.tornado_settings = {"allow_remote_access": classroom}
    config.VoilaConfiguration.multi_kernel_manager_class = _Kernels
    config.VoilaConfiguration.template = "histwar"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.MappingKernelManager.cull_idle_timeout = idle
    config.MappingKernelManager.cull_interval = min(idle, 60)
    config.MappingKernelManager.cull_connected = True
    # A new kernel would have none of the page's widgets, so the page is told that it has stopped.
    config.KernelManager.autorestart = False
    # A whole class opens its pages at the same moment.
    config.MappingKernelManager.kernel_info_timeout = 600
    config.VoilaExecutor.startup_timeout = 600
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    return config


def serve(
    *,
    folder: Path,
    lessons: Sequence[Path],
    port: int | None,
    classroom: bool,
    idle_minutes: float,
    browser: bool,
    encoding: str | None = None,
) -> None:
    check_port(port)
    if not 0 < idle_minutes <= 10_000:
        raise InputError(f"--idle-minutes is above 0 and at most 10,000, not {idle_minutes:g}.")
    entries = contents(lessons, encoding)
    desks = checked_folder(folder) / "students"
    try:
        desks.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot keep students' work in {desks}: {error.strerror}. Choose another --folder."
        ) from error
    use_own_jupyter(desks.parent)
    # Each student's work keeps to one core, so that no one of them can stall the class.
    os.environ |= dict.fromkeys(("LOKY_MAX_CPU_COUNT", "OPENBLAS_NUM_THREADS"), "1")
    with tempfile.TemporaryDirectory(prefix="histwar-") as root:
        for name, entry in entries.items():
            nbformat.write(_notebook(entry), Path(root) / f"{name}.ipynb")
        config = _config(classroom, idle_minutes)
        app = Classroom(config=config, root_dir=root, port=port or FIRST_PORT, open_browser=browser)
        app.entries = entries
        app.desks = desks
        app.tornado_settings["entries"] = entries
        # The user's own Voilà settings are not read, as they could show code or files.
        app.voila_configuration = VoilaConfiguration(parent=app, prelaunch_hook=app.seat)
        app.setup_template_dirs()
        app.start()
