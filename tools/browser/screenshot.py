"""Takes the README's picture from a running lesson: python -m tools.browser.screenshot"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tools.browser.browsers import chromium
from tools.browser.lab import lab_page, lab_server
from tools.browser.lesson_page import LessonPage

PICTURE = Path(__file__).resolve().parents[2] / "docs" / "lesson.png"


def main() -> None:
    with (
        TemporaryDirectory() as scratch,
        lab_server(Path(scratch)) as server,
        chromium() as browser,
        lab_page(browser, server) as lab,
    ):
        lesson = LessonPage(lab)
        lesson.start("1-to-the-marne.ipynb")
        lesson.press("Fill the window", redraws=None)
        lesson.go_to_moment("Kluck turns")
        lesson.press("Next moment")
        lesson.press("Control")
        lab.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
