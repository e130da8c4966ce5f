"""Starts the browsers that are installed."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright


def _installed(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def firefox_path() -> str | None:
    return _installed("firefox", "firefox-esr")


@contextmanager
def chromium(downloads: Path | None = None) -> Iterator[Browser]:
    installed = _installed("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("HISTWAR_CHROMIUM") or installed,
            args=["--disable-quic"],
            downloads_path=downloads,
        )
        yield browser
        browser.close()


@contextmanager
def firefox(downloads: Path | None = None) -> Iterator[Browser]:
    """Mozilla's own build, which Playwright drives through WebDriver BiDi."""
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=firefox_path(), downloads_path=downloads
        )
        yield browser
        browser.close()
