"""Makes a Game from the contents of a save."""

from typing import Any

from histwar.engine.catalogue import Tables
from histwar.engine.dice import SeededDice
from histwar.engine.game import Game
from histwar.engine.rules import Json, Rules
from histwar.engine.saving.chapters import Chapter, log_from, moves_from


def _part(data: Any, name: str, kind: type) -> Any:
    if not isinstance(data, dict) or type(data.get(name)) is not kind:
        raise ValueError(f"its {name} is missing or unreadable")
    return data[name]


def _tables(data: Json, rules: Rules[Any]) -> Tables:
    tables = _part(data, "tables", dict)
    for name, columns in rules.box.columns.items():
        for row in _part(tables, name, list):
            if not isinstance(row, dict) or not all(type(row.get(c)) is str for c in columns):
                raise ValueError(f"a row of its {name} table is unreadable")
    return tables


def restore(design: str, rules: Rules[Any], data: Json) -> Game:
    """Raises ValueError if the data is no game.

    The saved position is what counts. The actions that led to it are played again only for undo
    and replay, so a later change of the rules cannot strand a save.
    """
    state = rules.decode(_part(data, "position", dict), _tables(data, rules))
    if faults := rules.faults(state):
        raise ValueError(faults[0])
    stored_dice = _part(data, "dice", dict)
    dice = SeededDice(_part(stored_dice, "seed", int), _part(stored_dice, "rolled", int))
    chapters = [
        Chapter(_part(each, "packed", str), _part(each, "actions", int), _part(each, "logged", int))
        for each in _part(data, "chapters", list)
    ]
    game = Game(design, rules, state, dice, log_from(data.get("log")), chapters)
    game.earlier_moves = moves_from(data.get("earlier_actions"))
    game.session = None if data.get("session") is None else _part(data, "session", dict)
    game.command = None if data.get("command") is None else _part(data, "command", dict)
    return game
