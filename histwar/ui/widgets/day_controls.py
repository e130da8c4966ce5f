"""The date, and the slider and buttons that change it."""

from collections.abc import Callable
from datetime import date

import ipywidgets

from histwar.history.days import day_name, days_between, weekday_name
from histwar.markup import common
from histwar.ui.widgets.controls import button, on_change, row, styled
from histwar.ui.widgets.feedback import Feedback

MILLISECONDS_PER_DAY = 1100


class DayControls:
    def __init__(
        self,
        first: date,
        last: date,
        on_day: Callable[[date], None],
        feedback: Feedback,
        holds_clock: bool = True,
    ) -> None:
        """The clock starts only if it is on the page already.

        An owner that plays as soon as it shows these controls must hold `clock` itself.
        """
        self._days = days_between(first, last)
        self._on_day = on_day
        end = len(self._days) - 1
        self._date = styled(ipywidgets.HTML(), "hw-date", "hw-announced")
        self.slider = ipywidgets.IntSlider(
            max=end, readout=False, continuous_update=False, tooltip="Day"
        )
        # The browser keeps the time, so playing needs no thread in the kernel.
        self.clock = styled(ipywidgets.Play(max=end, interval=MILLISECONDS_PER_DAY), "hw-hidden")
        ipywidgets.link((self.slider, "value"), (self.clock, "value"))
        self._earlier = button("‹ Day", lambda: self._step(-1), feedback, "A day earlier")
        self._later = button("Day ›", lambda: self._step(1), feedback, "A day later")
        self._play = styled(button("Play", self._play_or_pause, feedback), "hw-play")
        on_change(self.slider, self._changed, feedback)
        self.clock.observe(lambda _: self._refresh(), "playing")
        self.widget = row(
            self._date,
            self._earlier,
            self._play,
            self._later,
            styled(self.slider, "hw-grow", "hw-days"),
            *([self.clock] if holds_clock else []),
        )
        self._refresh()

    @property
    def day(self) -> date:
        return self._days[self.slider.value]

    @property
    def playing(self) -> bool:
        return bool(self.clock.playing)

    def go_to(self, day: date) -> None:
        self.clock.playing = False
        self.slider.value = self._days.index(day)

    def play(self) -> None:
        """From the first day."""
        self.slider.value = 0
        self.clock.playing = True

    def _step(self, days: int) -> None:
        self.clock.playing = False
        self.slider.value += days

    def _play_or_pause(self) -> None:
        if not self.clock.playing and self.slider.value == self.slider.max:
            self.slider.value = 0
        self.clock.playing = not self.clock.playing

    def _refresh(self) -> None:
        self._date.value = common.day(weekday_name(self.day), day_name(self.day))
        self._earlier.disabled = self.slider.value == 0
        self._later.disabled = self.slider.value == self.slider.max
        self._play.description = self._play.tooltip = "Pause" if self.clock.playing else "Play"
        self._play.icon = "pause" if self.clock.playing else "play"

    def _changed(self, _: object) -> None:
        self._on_day(self.day)
        self._refresh()
