"""A browser page that opens a file from the disk, and may ask for nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Route

from tools.browser.lab import SCREEN

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}


@dataclass
class FilePage:
    page: Page
    errors: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)

    def open(self, path: Path) -> None:
        self.page.goto(path.as_uri())
        self.page.locator("[data-shown]").wait_for()


@contextmanager
def file_page(browser: Browser, **settings: Any) -> Iterator[FilePage]:
    """`settings` are those of a Playwright context."""
    context = browser.new_context(**{"viewport": SCREEN, **settings})
    found = FilePage(context.new_page())

    def refuse(route: Route) -> None:
        found.refused.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith(("file:", "blob:", "data:")), refuse)
    found.page.on("pageerror", lambda error: found.errors.append(f"{error}\n{error.stack}"))
    found.page.on(
        "console", lambda said: found.errors.append(said.text) if said.type == "error" else None
    )
    try:
        yield found
    finally:
        context.close()
