"""A number that can be dragged or typed."""

import re

import ipywidgets
import traitlets

from histwar.errors import InputError
from histwar.ui.widgets.controls import on_change, styled
from histwar.ui.widgets.feedback import Feedback

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.\s'’])\d{3}(\1\d{3})*")


def read_number(typed: str) -> float:
    """A comma or a point before three digits marks thousands. Any other is a decimal point."""
    text = typed.strip()
    if _THOUSANDS.fullmatch(text):
        return float(re.sub(r"\D", "", text))
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise InputError(f"“{typed:.20}” is not a number.") from None


class NumberField(ipywidgets.HBox, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A slider's own readout reads "150,000" as 150, and bends what is out of range silently."""

    value = traitlets.Any()

    def __init__(
        self, name: str, value: float, least: float, most: float, step: float, feedback: Feedback
    ) -> None:
        self._name = name
        self._feedback = feedback
        self._least = least
        self._most = most
        self._step = step
        self._showing = False
        self.slider = ipywidgets.FloatSlider(
            description=name, min=least, max=most, step=step, readout=False, continuous_update=False
        )
        self.box = ipywidgets.Text(continuous_update=False, tooltip=f"{name}: type a number")
        super().__init__([self.slider, self.box])
        styled(self, "hw-number")
        self.observe(lambda _: self._show(), "value")
        self.value = value
        on_change(self.slider, self._dragged, feedback)
        on_change(self.box, self._typed, feedback)

    def drag_within(self, least: float, most: float, step: float) -> None:
        """Narrows the slider. Any valid number can still be typed."""
        self._showing = True
        with self.slider.hold_sync():
            self.slider.min = 0
            self.slider.max = most
            self.slider.min = least
            self.slider.step = step
        self._show()

    def _show(self) -> None:
        self._showing = True
        with self.slider.hold_sync():
            self.slider.max = max(self.slider.max, self.value)
            self.slider.value = self.value
        self.box.value = f"{self.value:,.10g}"
        self._showing = False

    def _take(self, number: float) -> None:
        self.value = int(number) if number.is_integer() else number

    def _dragged(self, number: float) -> None:
        if not self._showing:
            self._take(number)

    def _checked(self, typed: str) -> float:
        number = read_number(typed)
        if not self._least <= number <= self._most or (number - self._least) % self._step:
            steps = "" if self._step == 1 else f", in steps of {self._step:g}"
            kind = "a whole number" if self._step == 1 else "a number"
            raise InputError(
                f"Give {kind} from {self._least:,} to {self._most:,}{steps}, not {typed:.20}."
            )
        return number

    def _typed(self, typed: str) -> None:
        if self._showing:
            return
        try:
            self._take(self._checked(typed))
        except InputError as error:
            self._feedback.tell(f"{self._name}: {error}")
        self._show()
