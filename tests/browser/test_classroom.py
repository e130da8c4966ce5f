import asyncio
import csv
import io
import json
import re
from contextlib import closing
from pathlib import Path

import pytest
import websocket
from PIL import Image
from playwright.sync_api import expect

from histwar.geo.places import locate
from histwar.teaching.script import find_script
from tests.browser.accessibility import scrolls_sideways, serious_faults, small_targets
from tools.benchmarks.classroom import Student
from tools.browser.file_page import PHONE, TABLET
from tools.browser.lab import lab_page, lab_server
from tools.browser.lesson_page import LessonPage

pytestmark = pytest.mark.browser
OWN = Path(__file__).parents[1] / "teaching" / "lessons" / "format-1.toml"


def replies_to_code(student, code):
    """Asks the student's own kernel to run code, and then for its name."""
    kernel = re.search(r'"kernelId": "([\w-]+)"', student.page.content())[1]
    channels = f"/api/kernels/{kernel}/channels?session_id=t&token={student.server.token}"
    replies = []
    address = student.server.address.replace("http", "ws")
    with closing(websocket.create_connection(address + channels, timeout=30)) as socket:
        for kind, content in (
            ("execute_request", {"code": code, "silent": False}),
            ("kernel_info_request", {}),
        ):
            header = {"msg_id": kind, "msg_type": kind, "session": "t", "version": "5.3"}
            parts = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
            socket.send(json.dumps(parts | {"channel": "shell"}))
        while "kernel_info_reply" not in replies:
            replies.append(json.loads(socket.recv())["header"]["msg_type"])
    return replies


def listening(server):
    return {c.laddr.ip for c in server.process.net_connections() if c.status == "LISTEN"}


def test_two_students_each_have_their_own_lesson_with_no_code_and_no_answers(browser, tmp_path):
    script = find_script(2)
    received = []
    with (
        lab_server(tmp_path, words=("serve", "--classroom")) as server,
        lab_page(browser, server) as one,
        lab_page(browser, server) as two,
    ):
        assert listening(server) == {"0.0.0.0"}
        assert "Share this address" in (tmp_path / "lab.log").read_text()
        for path in ("/", "/?token=wrong", "/voila/render/lesson-2.ipynb"):
            assert one.page.request.get(server.address + path).status == 403
        one.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f))
        )
        first, second = LessonPage(one), LessonPage(two)
        for student in (one, two):
            student.open_as_student("2. The pursuit")
        first.press("Next moment")
        expect(first.root.locator(".hw-date")).to_contain_text("10 September")
        expect(second.root.locator(".hw-date")).to_contain_text(" 9 September")
        expect(first.root.locator(".hw-map")).to_be_in_viewport(ratio=1)

        second.open_tab("Answers")
        second.root.get_by_placeholder("Your answer").fill("Into <the> gap")
        second.root.get_by_placeholder("Your name").fill("Student 2")
        second.download("Download to hand in")
        two.page.reload(wait_until="commit")

        heard = "".join(f.decode(errors="ignore") if isinstance(f, bytes) else f for f in received)
        assert script.moments[1].text[:40] in heard
        for secret in (*(m.answer[:40] for m in script.moments), "import ", str(server.folder)):
            assert secret not in heard + one.page.content()
        assert Image.open(io.BytesIO(first.download("PNG")[1])).width > 1500
        assert "execute_reply" not in replies_to_code(one, f"open({str(tmp_path / 'ran')!r}, 'w')")
        assert not (tmp_path / "ran").exists()
        (server.folder / "marks.csv").write_text("the teacher's")
        for path in (
            "/voila/files/marks.csv",
            "/voila/files/play.ipynb",
            "/voila/api/contents",
            "/voila/tree",
            "/voila/render/marks.csv",
            "/api/kernels",
            "/lab",
        ):
            assert one.page.request.get(server.address + path).status == 404

        second.open_tab("Answers")
        expect(second.root.get_by_placeholder("Your answer")).to_have_value("Into <the> gap")
        name, content = second.download("Download to hand in")
        assert name == "Student 2 The pursuit to the Aisne.csv"
        assert next(csv.DictReader(io.StringIO(content.decode())))["answer"] == "Into <the> gap"
        for student in (one, two):
            assert student.errors == student.refused == []
            assert student.page.locator(".hw-error").count() == 0


def test_a_client_of_the_older_websocket_protocol_gets_a_lesson_with_its_map(tmp_path):
    async def attend(student):
        await student.open()
        await student.step()

    with lab_server(tmp_path, words=("serve",)) as server:
        asyncio.run(asyncio.wait_for(attend(Student(server)), 90))
        assert server.process.memory_info().rss < 600_000_000


def test_it_is_on_loopback_unless_asked_and_an_idle_kernel_is_reaped(browser, tmp_path):
    words = ("serve", f"--lesson={OWN}", "--idle-minutes=0.05")
    with lab_server(tmp_path, words=words) as server, lab_page(browser, server) as student:
        assert listening(server) == {"127.0.0.1"}
        assert student.page.request.get(server.address, headers={"Host": "a.example"}).status == 403
        student.page.goto(server.address)
        link = student.page.get_by_role("link", name="Belgium <b>invaded</b>").get_attribute("href")
        assert student.page.request.get(server.address + link).ok
        [kernel] = server.kernels()
        kernel.wait(60)
        assert student.refused == []


@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_lesson_works_by_touch_and_axe_finds_no_serious_fault(browser, tmp_path, device):
    with (
        lab_server(tmp_path, words=("serve",)) as server,
        lab_page(browser, server, **device) as student,
    ):
        page = student.page
        lesson = LessonPage(student)
        student.open_as_student("2. The pursuit")
        lesson.image("day").wait_for()
        lesson.settle()
        assert lesson.root.locator(".hw-map").bounding_box()["width"] > 360
        page.touchscreen.tap(*lesson.screen_point(locate("Reims")))
        expect(lesson.root.locator(".hw-tabs .mod-active")).not_to_have_text("Story")
        for tab in lesson.root.locator(".hw-tabs button").all_inner_texts():
            lesson.open_tab(tab)
            assert (small_targets(page), serious_faults(page)) == ([], []), tab
            assert not scrolls_sideways(page), tab
        assert student.errors == student.refused == []
