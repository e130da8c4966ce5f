import threading
from datetime import date
from queue import Queue

from histwar.export import pictures
from histwar.staging.history_snapshot import MapOptions
from histwar.teaching.own_lessons import any_script
from histwar.ui.lesson.pack import PackPanel
from histwar.ui.widgets.feedback import Feedback
from tests.ui.driving import press, text_of


def test_a_file_asked_for_while_another_is_made_follows_it(monkeypatch):
    feedback = Feedback()
    sent = Queue()
    asked_for_both = threading.Event()
    monkeypatch.setattr(feedback.downloader, "download", lambda _, suffix, __: sent.put(suffix))
    monkeypatch.setattr(pictures, "animation", lambda *_: asked_for_both.wait() and b"GIF")
    panel = PackPanel(any_script("1"), lambda: MapOptions(date(1914, 9, 5)), feedback)
    press(panel.widget, "Every day")
    press(panel.widget, "GeoJSON")
    assert "Next: 5 September 1914.geojson" in text_of(panel.widget)
    asked_for_both.set()
    assert [sent.get(timeout=60), sent.get(timeout=60)] == [".gif", ".geojson"]
    assert "Making" not in text_of(panel.widget) and "Downloaded" not in text_of(panel.widget)
