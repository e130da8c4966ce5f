import pytest
from playwright.sync_api import expect

import histwar
from histwar.staging.game_snapshot import cell_places

pytestmark = pytest.mark.browser


def test_a_student_asks_a_question_cancels_goes_on_and_watches_a_run(lab, lesson):
    lesson.start("6-what-if.ipynb")
    lesson.press("Fill the window", redraws=None)
    root = lesson.root
    opening = lesson.drawing("day")
    root.get_by_text("Belgium lets the Germans through").click()
    lesson.settle()
    assert lesson.drawing("day") != opening
    lesson.click_map(cell_places("schlieffen")["1107"])
    lesson.press("Take it away")
    root.locator(".hw-asking select").last.select_option("10 games each way")
    lesson.button("Run the study").click()

    verdict = root.locator(".hw-question")
    expect(verdict).to_contain_text("So far", timeout=90_000)
    lesson.button("Cancel").click()
    lesson.button("Go on").click()
    # The page answers while the runs go on.
    lesson.button("Typical games").click()
    lesson.button("Day ›").click()
    expect(root.locator(".hw-date").last).to_contain_text("6 September")
    expect(verdict).to_contain_text("After 10 pairs of games", timeout=90_000)
    expect(root.locator(".hw-title")).to_contain_text("is taken away")
    expect(root.locator(".hw-results")).to_contain_text("They are not history")
    expect(root.locator(".hw-why")).to_contain_text("The two sets of games part")
    expect(root.locator(".hw-wall .leaflet-container")).to_have_count(2)
    lesson.button("All the games").click()
    lesson.button("Difference").click()

    root.get_by_placeholder("A name for this study").fill("Essay")
    lesson.button("Report").click()
    expect(root.locator(".hw-results")).to_contain_text("Essay.pdf")
    lesson.button("Watch this game").click()
    expect(root.locator(".hw-prompt")).to_contain_text("Replay: after action 0")
    assert histwar.load(next((lab.server.folder / "studies").glob("*.json"))).finished
