"""The cup learner: it draws its moves at random, and throws one out after each loss."""

from collections.abc import Sequence
from random import Random

from inference.games.game import Game, Position


class Cups:
    """`kept` has the moves in each cup. A state that has not been met has all of its moves."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.kept: dict[Position, list[int]] = {}
        self.games = 0  # that it has been trained for

    def cup(self, position: Position) -> list[int]:
        if position not in self.kept:
            self.kept[position] = list(range(len(self.game.actions(position))))
        return self.kept[position]

    def draw(self, position: Position, dice: Random) -> int:
        return dice.choice(self.cup(position))

    def punish(self, moves: Sequence[tuple[Position, int]]) -> tuple[Position, int] | None:
        """Throw out the latest move whose cup holds more than one, and return it."""
        for position, move in reversed(moves):
            cup = self.cup(position)
            if len(cup) > 1 and move in cup:
                cup.remove(move)
                return position, move
        return None

    def merge(self, other: "Cups", shared_games: int) -> None:
        """Throw out what another learner has, unless that would empty a cup."""
        for position, theirs in other.kept.items():
            cup = self.cup(position)
            cup[:] = [move for move in cup if move in theirs] or cup
        self.games += max(0, other.games - shared_games)

    def thrown_out(self) -> int:
        return sum(len(position.actions) - len(cup) for position, cup in self.kept.items())
