import pytest
from playwright.sync_api import expect

from tools.browser.browsers import chromium, firefox, firefox_path
from tools.browser.lab import lab_page, lab_server
from tools.browser.lesson_page import LessonPage

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with lab_server(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def downloads(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"


@pytest.fixture
def browser(request, downloads):
    """Chromium, unless the test is given "firefox" for it."""
    wants_firefox = getattr(request, "param", "") == "firefox"
    if wants_firefox and not firefox_path():
        pytest.skip("Firefox is not installed")
    with (firefox if wants_firefox else chromium)(downloads) as running:
        yield running


@pytest.fixture
def lab(browser, server):
    with lab_page(browser, server) as page:
        yield page
        assert page.page.locator(".hw-error, [data-mime-type$='stderr']").all_inner_texts() == []
        # An error that the kernel meets outside any cell shows only as this badge.
        assert page.page.locator("#jp-main-statusbar [title*='log entr']:visible").count() == 0
        assert page.errors == []
        assert page.refused == []


@pytest.fixture
def lesson(lab):
    return LessonPage(lab)
