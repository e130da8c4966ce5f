"""Who is looking at a screen that two teams share, and when play has to wait for the others."""

from histwar.engine.game import Game
from histwar.engine.view import Viewer
from histwar.sides import Side, enemy_of


class Curtain:
    def __init__(self, game: Game) -> None:
        self._game = game
        # The team that has the screen to itself, and the one that was asked to look away.
        self.alone: Side | None = None
        self._away: Side | None = None

    def update(self) -> None:
        """A team loses the screen as soon as it shows what the other may come and watch."""
        if self._game.to_move != self.alone or self._game.prompt.shared:
            self.alone = None

    @property
    def down(self) -> bool:
        if self._game.prompt.shared:
            return self._game.to_move == self._away
        return self._game.to_move != self.alone

    @property
    def viewer(self) -> Viewer:
        side = self._game.to_move
        return side if side and not self.down and not self._game.prompt.shared else "neither"

    def lift(self) -> None:
        side = self._game.to_move
        if side is None or self._game.prompt.shared:
            self.alone = self._away = None
        else:
            self.alone = side
            self._away = enemy_of(side)
