"""Maps that pan and zoom together."""

import math
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from histwar.render.frame import to_world
from histwar.ui.widgets.campaign_map import CampaignMap
from histwar.ui.widgets.feedback import Feedback

# Leaflet rounds a view to whole pixels, so views that are this near are the same.
SAME_PIXELS = 2.0
# With no pointer to say which map is being moved, the last one to move leads for this long.
LEAD_SECONDS = 3.0


def _differ(one: Any, other: Any) -> bool:
    ends = (to_world(each.center[::-1], one.zoom) for each in (one, other))
    return one.zoom != other.zoom or math.dist(*ends) > SAME_PIXELS


class MapLink:
    """One map leads. What the others report is an echo, and is never passed on."""

    def __init__(self, maps: Sequence[CampaignMap], feedback: Feedback) -> None:
        self._maps = maps
        self._leader = maps[0]
        self._led_at = 0.0
        for each in maps:
            each.widget.observe(
                feedback.guard(partial(self._moved, each), clears=False), "pixel_bounds"
            )
            each.widget.on_interaction(partial(self._pointed_at, each))

    def _pointed_at(self, pointed: CampaignMap, **event: Any) -> None:
        if event["type"] in ("mouseover", "mousedown"):
            self._leader = pointed
            self._led_at = time.monotonic()

    def _moved(self, moved: CampaignMap, _: object) -> None:
        idle = time.monotonic() > self._led_at + LEAD_SECONDS
        if idle and _differ(moved.widget, self._leader.widget):
            self._leader = moved
        if moved is not self._leader:
            return
        for other in (each for each in self._maps if _differ(moved.widget, each.widget)):
            with other.widget.hold_sync():
                other.widget.center = moved.widget.center
                other.widget.zoom = moved.widget.zoom
        self._led_at = time.monotonic()
