import pytest

from histwar.history.battles import battles
from histwar.ui.lesson.odds import OddsPanel
from histwar.ui.widgets.feedback import Feedback
from histwar.ui.widgets.number_field import NumberField


@pytest.mark.parametrize("typed", ["150,000", "150000", " 150 000 ", "150.000", "150’000", "1.5e5"])
def test_a_strength_is_read_however_its_thousands_are_marked(typed):
    panel = OddsPanel(battles()["Mons"], Feedback())
    panel.inputs["attacker_men"].box.value = typed
    assert panel.engagement.attacker_men == 150_000
    assert panel.inputs["attacker_men"].box.value == "150,000"


def test_a_strength_beyond_the_slider_or_between_its_steps_is_taken_as_typed():
    panel = OddsPanel(battles()["Mons"], Feedback())
    for men in (1_234_567, 501):
        panel.inputs["attacker_men"].box.value = str(men)
        assert panel.engagement.attacker_men == men


def test_a_decimal_comma_is_read_and_dragging_fills_the_box():
    field = NumberField("Times", 2, 1.5, 4, 0.5, Feedback())
    field.box.value = "2,5"
    assert field.value == field.slider.value == 2.5
    field.slider.value = 3.0
    assert (field.value, field.box.value) == (3, "3")


@pytest.mark.parametrize("typed", ["", "many", "9", "1", "2.2", "nan", "inf", "1,2,3", "<b>"])
def test_what_cannot_be_used_is_refused_aloud_and_changes_nothing(typed):
    feedback = Feedback()
    field = NumberField("Times", 2, 1.5, 4, 0.5, feedback)
    field.box.value = typed
    assert (field.value, field.box.value) == (2, "2")
    assert "Times: " in feedback.widget.value and "<b>" not in feedback.widget.value
