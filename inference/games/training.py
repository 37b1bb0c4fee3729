"""Playing the games from which a cup learner learns.

A move that does not lose is never thrown out. After it, every cup with one move left holds such a
move too, so a loss must have come from a later cup that held more, and that one is punished.
Drills do the converse: they go on until no cup with a choice can lead to a loss.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from inference.games.cups import Cups
from inference.games.game import DRAW, LONGEST_GAME, LOSS, WIN, Position, TooLarge
from inference.games.search import Method, Searcher
from kb.terms import Term

OPPONENTS = ("perfect", "random", "learner")
DRILLED_STATES = 20_000  # the most in a game that is drilled
DRILLED_MOVES = 5_000_000  # played or looked over, after which drills give up


@dataclass
class Stretch:
    """The results of one seat in some games in a row, the last of which has the number `last`."""

    seat: Term
    last: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Trainer:
    """Trains `cups` in each of `seats` by turns.

    The `perfect` opponent wins as fast as it can, or else picks at random among the moves with
    the best outcome. A `learner` has cups of its own, unless all the seats are trained: then the
    learner plays itself.
    """

    def __init__(
        self, cups: Cups, start: Position, seats: Sequence[Term], opponent: str, dice: Random
    ) -> None:
        self.cups, self.game, self.start, self.seats = cups, cups.game, start, seats
        self.opponent, self._dice = opponent, dice
        self._rival = cups if len(seats) == len(self.game.players) else Cups(self.game)
        self._searchers: dict[int, Searcher] = {}
        self._best: dict[Position, list[int]] = {}
        self._effort = 0
        self.curve: list[Stretch] = []
        self.games = self.drills = 0
        self.is_settled = False

    def train(self, games: int, points: int) -> None:
        """Play so many games from the start in each seat, in at most `points` stretches."""
        size = -(-games // points)
        for first in range(0, games, size):
            stretches = [Stretch(seat) for seat in self.seats]
            self.curve += stretches
            for number in range(first + 1, min(first + size, games) + 1):
                for stretch in stretches:
                    outcome = self._play(self.start, stretch.seat)
                    self.games += 1
                    stretch.last = number
                    stretch.wins += outcome == WIN
                    stretch.draws += outcome == DRAW
                    stretch.losses += outcome == LOSS

    def drill(self, positions: Sequence[Position]) -> None:
        """Start games from each of the cups that may still lose, until there is none."""
        parents: dict[Position, list[tuple[Position, int]]] = {each: [] for each in positions}
        for position in positions:
            for move, child in enumerate(self.game.children(position)):
                parents[child].append((position, move))
        self._effort = 0
        for seat in self.seats:
            for position in positions:
                if position.player is seat:
                    self.cups.cup(position)
            while doubtful := list(self._doubtful(parents, seat)):
                for position in doubtful:
                    if self._effort > DRILLED_MOVES:
                        return
                    self._play(position, seat)
                    self.drills += 1
        self.is_settled = True

    def _doubtful(
        self, parents: dict[Position, list[tuple[Position, int]]], seat: Term
    ) -> Iterator[Position]:
        """Yield the cups that a loss could take a move from: the last with a choice on its line."""
        found = [each for each in parents if each.is_over and self._outcome(each, seat) == LOSS]
        seen = set(found)
        for position in found:
            self._effort += len(parents[position])
            for parent, move in parents[position]:
                cup = self.cups.cup(parent) if parent.player is seat else [move]
                if move in cup and parent not in seen:
                    seen.add(parent)
                    if len(cup) > 1:
                        yield parent
                    else:
                        found.append(parent)

    def _play(self, position: Position, seat: Term) -> int:
        """Play a game, learn from it, and return its outcome. A state that repeats is a draw."""
        game = self.game
        game.tick()
        moves: dict[Position, int] = {}
        while not position.is_over and position not in moves:
            if len(moves) >= LONGEST_GAME:
                raise TooLarge(f"a game went on for {LONGEST_GAME:,} moves, and may never end")
            move = moves[position] = self._choose(position, seat)
            position = game.after(position, move)
        self._effort += len(moves)
        self.cups.games += 1
        if not position.is_over:
            return DRAW
        for player in game.players if self.opponent == "learner" else [seat]:
            if self._outcome(position, player) == LOSS:
                own = [each for each in moves.items() if each[0].player is player]
                (self.cups if player is seat else self._rival).punish(own)
        return self._outcome(position, seat)

    def _outcome(self, position: Position, player: Term) -> int:
        return self.game.ending(position, player).outcome

    def _choose(self, position: Position, seat: Term) -> int:
        if position.player is seat:
            return self.cups.draw(position, self._dice)
        if self.opponent == "learner":
            return self._rival.draw(position, self._dice)
        if self.opponent == "random":
            return self._dice.randrange(len(self.game.actions(position)))
        if position not in self._best:
            player = position.player
            searcher = self._searchers.setdefault(id(player), Searcher(self.game, player, Method()))
            found = searcher.solve(position, every=True)
            least = found.score if found.score[0] == WIN else found.score[:1]
            self._best[position] = [move for move, it in enumerate(found.scores) if it >= least]
        return self._dice.choice(self._best[position])
