"""Works a lesson as a teacher would: by its buttons, and by clicking places on the map."""

from base64 import b64decode
from pathlib import Path

from playwright.sync_api import Locator

from histwar.geo.projection import LonLat
from histwar.render.frame import to_world
from histwar.ui.widgets.campaign_map import WHOLE_SHEET
from tools.browser.lab import LabPage


class LessonPage:
    def __init__(self, lab: LabPage) -> None:
        self.lab = lab
        self.page = lab.page
        self.root = self.page.locator(".hw-lesson")

    def start(self, notebook: str) -> None:
        self.lab.open(notebook)
        self.lab.run_all()
        self.image("day").wait_for()
        self.settle()

    def image(self, pane: str) -> Locator:
        return self.root.locator(f".leaflet-hw-{pane}-pane img")

    def drawing(self, pane: str) -> str:
        """The SVG that the browser is showing in one of the map's panes."""
        return b64decode((self.image(pane).get_attribute("src") or "").partition(",")[2]).decode()

    def settle(self) -> None:
        """Waits until the kernel is idle and the map has stopped changing."""
        state = "e => e.src + JSON.stringify(e.getBoundingClientRect())"
        before, now = None, self.image("day").evaluate(state)
        while now != before:
            self.page.wait_for_timeout(500)
            status = self.page.locator("#jp-main-statusbar")
            if status.count():
                status.get_by_text("| Idle").wait_for()
            before, now = now, self.image("day").evaluate(state)

    def button(self, name: str) -> Locator:
        controls = self.root.locator("button:not(.hw-tabs button):visible")
        return controls.filter(has_text=name).first

    def press(self, name: str, redraws: str | None = "day") -> None:
        old = self.image(redraws).get_attribute("src") if redraws else None
        self.button(name).click()
        if redraws:
            self.page.wait_for_function(
                "([s, old]) => document.querySelector(s).src !== old",
                arg=[f".leaflet-hw-{redraws}-pane img", old],
            )
        self.settle()

    def go_to_moment(self, title: str) -> None:
        while title not in self.root.locator(".hw-story h3").inner_text():
            self.press("Next moment")

    def open_tab(self, name: str) -> None:
        self.root.locator(".hw-tabs button").filter(has_text=name).click()
        self.settle()

    def download(self, name: str) -> tuple[str, bytes]:
        with self.page.expect_download() as coming:
            self.button(name).click()
        return coming.value.suggested_filename, coming.value.path().read_bytes()

    def upload(self, name: str, path: Path) -> None:
        with self.page.expect_file_chooser() as coming:
            self.button(name).click()
        coming.value.set_files(path)

    def screen_point(self, place: LonLat) -> tuple[float, float]:
        """Found from the whole-theatre image, whose corners are fixed, and not from the kernel."""
        box = self.image("backdrop").bounding_box()
        assert box is not None
        x, y = (to_world(place, WHOLE_SHEET.zoom) - (WHOLE_SHEET.left, WHOLE_SHEET.top)) * (
            box["width"] / WHOLE_SHEET.width
        )
        return box["x"] + x, box["y"] + y

    def click_map(self, place: LonLat) -> None:
        self.page.mouse.click(*self.screen_point(place))
        self.settle()
