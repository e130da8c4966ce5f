"""What the rest of histwar needs to know about a design."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from histwar.engine.adapters.battle_model import CombatRules
from histwar.engine.adapters.editor import PositionEditor
from histwar.engine.adapters.experiments import Experiments
from histwar.engine.adapters.player import PlayerAdapter
from histwar.engine.rules import Rules
from histwar.resources import DATA


@dataclass(frozen=True)
class SupplyRange:
    """How many cells an army may be from its railhead. None is any distance."""

    cells: int | None
    rule: str
    summary: str


@dataclass(frozen=True)
class Design:
    id: str
    package: str
    order: int
    # 1 is the quickest to learn.
    difficulty: int
    title: str
    short_title: str
    publisher: str
    scale: str
    # About how long one core takes to play a day of it between the computer's commanders.
    seconds_a_day: float
    cell_word: str
    cells_word: str
    # Its kinds of terrain, each with its tint on the map. Open country has none.
    terrain_colours: Mapping[str, str | None]
    supply_range: SupplyRange
    supply_range_by_nation: Mapping[str, SupplyRange] = field(default_factory=dict)
    # Nations whose armies need no supply line while they stand in their own country.
    supplied_at_home: frozenset[str] = frozenset()
    # Kinds of cell side that the map marks, besides rivers, each with its colour.
    side_colours: Mapping[str, str] = field(default_factory=dict)
    tables: tuple[str, ...] = ()

    def has(self, module: str) -> bool:
        """Whether its package has a module, such as "rules", without the cost of loading it."""
        return find_spec(f"{self.package}.{module}") is not None

    @cached_property
    def rules(self) -> Rules[Any] | None:
        return import_module(f"{self.package}.rules").RULES if self.has("rules") else None

    @cached_property
    def combat(self) -> CombatRules | None:
        return (
            import_module(f"{self.package}.adapters.battle_model").COMBAT
            if self.has("adapters.battle_model")
            else None
        )

    @cached_property
    def player_adapter(self) -> type[PlayerAdapter[Any]]:
        """Its adapter for the computer players."""
        return import_module(f"{self.package}.adapters.player").PLAYER_ADAPTER

    @cached_property
    def editor(self) -> PositionEditor[Any]:
        return import_module(f"{self.package}.adapters.editor").EDITOR

    @cached_property
    def experiments(self) -> Experiments[Any]:
        return import_module(f"{self.package}.adapters.experiments").EXPERIMENTS

    @property
    def folder(self) -> Path:
        return DATA / "designs" / self.id

    def supply_range_of(self, nation: str) -> SupplyRange:
        return self.supply_range_by_nation.get(nation, self.supply_range)
