"""Tries a user's tables in play, to find what no check of single values can."""

from collections.abc import Mapping
from random import Random
from typing import Any

from histwar.engine.dice import SeededDice
from histwar.engine.game import Game
from histwar.spreadsheets.own_tables import blamed_on_tables, tables_with
from histwar.staging.games import chosen_options, rules_of

# About a whole game of the three smaller designs, and a turn of the largest.
ACTIONS = 3000


def try_tables(design: str, given: Mapping[str, Any]) -> None:
    """Sets up every scenario, and plays the first at random. Raises InputError."""
    rules = rules_of(design)
    tables = tables_with(design, given)
    chance = Random(0)
    with blamed_on_tables(design):
        states = [rules.set_up(each, chosen_options(rules), tables) for each in rules.scenarios]
        for fault in (fault for state in states for fault in rules.faults(state)):
            raise ValueError(fault)
        game = Game(design, rules, states[0], SeededDice(0))
        game.view("both")
        for _ in range(ACTIONS):
            if game.over:
                break
            game.apply(chance.choice(game.legal_actions()))
        game.view("both")
