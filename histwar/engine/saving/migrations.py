"""Each function turns the content of a saved game or study into that of the next format."""

from typing import Any

from histwar.engine.saving.chapters import Chapter, pack


def game_1_to_2(game: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had one opening position and one list of actions, and did not say who played."""
    upgraded = {name: value for name, value in game.items() if name not in ("opening", "actions")}
    upgraded |= {"chapters": [], "session": None}
    if game["actions"]:
        packed = pack({**game["opening"], "actions": game["actions"], "log": game["log"]})
        chapter = Chapter(packed, actions=len(game["actions"]), logged=len(game["log"]))
        upgraded |= {"chapters": [chapter.stored()], "log": []}
    return upgraded


def study_1_to_2(study: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no orders for armies."""
    return {**study, "inquiry": {**study["inquiry"], "orders": [], "command": None}}
