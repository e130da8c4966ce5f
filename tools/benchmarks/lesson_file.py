"""Times the longest lesson as one file, beside the floor: python -m tools.benchmarks.lesson_file"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from histwar.export.lesson_file.page import leaflet_source, lesson_file
from histwar.teaching.script import find_script
from tools.benchmarks.painting import CLICK_TO_PAINT, LOOK_MS, report
from tools.browser.browsers import chromium
from tools.browser.file_page import file_page

STEPS = 38
OPENINGS = 7
MOST_MEGABYTES = 10

EMPTY_MAP = """<!DOCTYPE html><style>{styles}</style>
<button onclick="word.textContent++">Step</button><b id="word">0</b>
<div id="map" style="height: 90vh"></div>
<script>{script}</script>
<script>L.map("map").setView([49.5, 4.5], 7).getContainer().dataset.shown = 1</script>
"""
# From the start of the navigation to the second frame after the map is there.
FIRST_MAP = """window.firstMap = (async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector("[data-shown]")) await frame();
    await frame();
    await frame();
    return performance.now() / 1000;
})()"""


def opening(browser: Browser, path: Path) -> float:
    with file_page(browser) as opened:
        opened.page.add_init_script(FIRST_MAP)
        opened.page.goto(path.as_uri())
        return opened.page.evaluate("firstMap")


def word_changes(browser: Browser, path: Path) -> list[float]:
    with file_page(browser) as opened:
        opened.page.goto(path.as_uri())
        times = []
        for _ in range(STEPS):
            opened.page.wait_for_timeout(LOOK_MS)
            times.append(opened.page.locator("button").evaluate(CLICK_TO_PAINT, ["#word"]))
        return times


def day_steps(browser: Browser, path: Path) -> list[float]:
    with file_page(browser) as opened:
        page = opened.page
        opened.open(path)
        page.locator("#board").select_option("outrance")
        for overlay in ("supply", "combat"):
            page.locator(f"[data-overlay={overlay}]").click()
        times = []
        for _ in range(STEPS):
            page.wait_for_timeout(LOOK_MS)
            times.append(page.locator("#later").evaluate(CLICK_TO_PAINT, ["[data-shown]", "#date"]))
        return times


def main() -> int:
    with TemporaryDirectory() as scratch:
        lesson, empty = Path(scratch, "lesson.html"), Path(scratch, "empty.html")
        megabytes = lesson.write_bytes(lesson_file(find_script(1))) / 1e6
        styles, script = leaflet_source("leaflet.css"), leaflet_source("leaflet.js")
        empty.write_text(EMPTY_MAP.format(styles=styles, script=script), encoding="utf-8")
        with chromium() as browser:
            steps, floor = day_steps(browser, lesson), word_changes(browser, empty)
            pairs = [(opening(browser, lesson), opening(browser, empty)) for _ in range(OPENINGS)]
    met = [report("Day step", median(steps), median(floor), 3)]
    print(f"  slowest {max(steps):.3f} s")
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    met.append(report("First map", ours, theirs, 5))
    met.append(megabytes <= MOST_MEGABYTES)
    print(f"Size: {megabytes:.1f} MB, target {MOST_MEGABYTES}: {'met' if met[-1] else 'MISSED'}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
