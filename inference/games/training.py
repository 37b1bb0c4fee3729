"""Training the cup learner, and the report of a training run.

A move that does not lose is never thrown out. After it, every cup with one move left holds such a
move too, so a loss must have come from a later cup that held more, and that one is punished.
Drills do the converse: they go on until no cup with a choice can lead to a loss.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from inference.games.cup_learner import Cups, cups_text
from inference.games.definition import GameTooLarge
from inference.games.search import Searcher, SearchOptions
from inference.games.state_space import DRAW, LONGEST_GAME, LOSS, WIN, Position
from kb.data_values import to_json
from kb.support.english import counted
from kb.terms import Term

OPPONENTS = {"perfect": "a perfect player", "random": "a random player", "learner": "a learner"}
DRILLED_STATES = 20_000  # the most in a game that is drilled
DRILLED_MOVES = 5_000_000  # played or looked over, after which drills give up
BAR_CHARACTERS = 30
SHOWN_CUPS = 40
WIDEST_STATE = 48  # characters to which the cups are lined up


@dataclass
class CurvePoint:
    """The results of one seat in some games in a row, the last of which has the number `last`."""

    seat: Term
    last: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def counts(self) -> dict[str, int]:
        """Return the games played so far in this seat, and the results since the point before."""
        return {"games": self.last, "wins": self.wins, "draws": self.draws, "losses": self.losses}

    def __str__(self) -> str:
        """Return the results with a bar, in which wins are `#`, draws `=` and losses `.`."""
        won = round(BAR_CHARACTERS * self.wins / self.games)
        held = round(BAR_CHARACTERS * (self.wins + self.draws) / self.games)
        bar = ("#" * won).ljust(held, "=").ljust(BAR_CHARACTERS, ".")
        games = f"{self.last - self.games + 1}-{self.last}"
        return f"{games:>13} {self.wins:6} {self.draws:6} {self.losses:6}  {bar}"


@dataclass(frozen=True)
class Cup:
    """The `actions` that the learner still plays in a state, and those that it has thrown `out`."""

    state: Term
    player: Term
    actions: list[Term]
    out: list[Term]

    def to_json(self) -> dict[str, Any]:
        return {name: to_json(value) for name, value in vars(self).items()}


@dataclass(frozen=True)
class Training:
    """What a training run came to. If it is `settled`, no cup with a choice can lead to a loss.

    `note` says why drills were left out or cut short. `Game.play` and `Game.learn` take a training
    as their `cups`.
    """

    games: int
    drills: int
    settled: bool
    opponent: str
    seed: int
    curve: tuple[CurvePoint, ...] = field(repr=False)
    cups: tuple[Cup, ...] = field(repr=False)
    note: str | None
    _learned: Cups = field(repr=False, compare=False)

    @property
    def has_many_cups(self) -> bool:
        """Whether a report ends by counting the cups that it leaves out."""
        return len(self.cups) > SHOWN_CUPS

    def __str__(self) -> str:
        return self.report()

    def report(self, *, every_cup: bool = False) -> str:
        """Return the learning curve and the first of the cups, as text."""
        show = self._learned.space.rules.show
        against = OPPONENTS[self.opponent]
        lines = [f"{counted(self.games, 'game')} against {against}, seed {self.seed}."]
        for seat in {id(point.seat): point.seat for point in self.curve}.values():
            lines += ["", f"As {show(seat)}:", f"{'games':>13}    won  drawn   lost"]
            lines += [str(point) for point in self.curve if point.seat is seat]
        lines.append("")
        if self.drills or self.settled:
            settled = " No cup with a choice can lead to a loss now." * self.settled
            lines.append(f"Then {counted(self.drills, 'drill')} from other states.{settled}")
        thrown = counted(sum(len(cup.out) for cup in self.cups), "move")
        lines.append(f"{counted(len(self.cups), 'cup')}, with {thrown} thrown out:")
        shown = self.cups[: None if every_cup else SHOWN_CUPS]
        states = [show(cup.state) for cup in shown]
        width = min(max(map(len, states), default=0), WIDEST_STATE)
        for cup, state in zip(shown, states, strict=True):
            gone = f"  ({len(cup.out):,} out)" if cup.out else ""
            lines.append(f"  {state:{width}}  {', '.join(map(show, cup.actions))}{gone}")
        if len(shown) < len(self.cups):
            lines.append(f"  and {len(self.cups) - len(shown):,} more")
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "drills": self.drills,
            "settled": self.settled,
            "opponent": self.opponent,
            "seed": self.seed,
            "curve": [{"seat": to_json(each.seat), **each.counts()} for each in self.curve],
            "cups": [cup.to_json() for cup in self.cups],
        }

    def to_text(self) -> str:
        """Return the cups as a rule file."""
        return cups_text(self._learned)


class Trainer:
    """Trains `cups` in each of `seats` by turns.

    The `perfect` opponent wins as fast as it can, or else picks at random among the moves with
    the best outcome. A `learner` has cups of its own, unless all the seats are trained: then the
    learner plays itself.
    """

    def __init__(
        self, cups: Cups, start: Position, seats: Sequence[Term], opponent: str, random: Random
    ) -> None:
        self.cups, self.space, self.start, self.seats = cups, cups.space, start, seats
        self.opponent, self._random = opponent, random
        self._rival = cups if len(seats) == len(self.space.players) else Cups(self.space)
        self._searchers: dict[int, Searcher] = {}
        self._best: dict[Position, list[int]] = {}
        self._effort = 0
        self.curve: list[CurvePoint] = []
        self.games = self.drills = 0
        self.is_settled = False

    def train(self, games: int, points: int) -> None:
        """Play so many games from the start in each seat, noting up to `points` points."""
        size = -(-games // points)
        for first in range(0, games, size):
            points_now = [CurvePoint(seat) for seat in self.seats]
            self.curve += points_now
            for number in range(first + 1, min(first + size, games) + 1):
                for point in points_now:
                    outcome = self._play(self.start, point.seat)
                    self.games += 1
                    point.last = number
                    point.wins += outcome == WIN
                    point.draws += outcome == DRAW
                    point.losses += outcome == LOSS

    def drill(self, positions: Sequence[Position]) -> None:
        """Start games from each of the cups that may still lose, until there is none."""
        parents: dict[Position, list[tuple[Position, int]]] = {each: [] for each in positions}
        for position in positions:
            for move, child in enumerate(self.space.children(position)):
                parents[child].append((position, move))
        self._effort = 0
        for seat in self.seats:
            for position in positions:
                if position.player is seat:
                    self.cups.cup(position)
            while unsafe := list(self._unsafe_cups(parents, seat)):
                for position in unsafe:
                    if self._effort > DRILLED_MOVES:
                        return
                    self._play(position, seat)
                    self.drills += 1
        self.is_settled = True

    def result(self, seed: int, note: str | None) -> Training:
        cups = []
        for position, moves in self.cups.kept.items():
            kept = set(moves)
            actions = [each for move, each in enumerate(position.actions) if move in kept]
            out = [each for move, each in enumerate(position.actions) if move not in kept]
            cups.append(Cup(position.state, position.player, actions, out))
        run = self.games, self.drills, self.is_settled, self.opponent, seed
        return Training(*run, tuple(self.curve), tuple(cups), note, self.cups)

    def _unsafe_cups(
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
        space = self.space
        space.tick()
        moves: dict[Position, int] = {}
        while not position.is_over and position not in moves:
            if len(moves) >= LONGEST_GAME:
                raise GameTooLarge.of(
                    "moves", f"a game went on for {LONGEST_GAME:,} moves, and may never end"
                )
            move = moves[position] = self._choose(position, seat)
            position = space.after(position, move)
        self._effort += len(moves)
        self.cups.games += 1
        if not position.is_over:
            return DRAW
        for player in space.players if self.opponent == "learner" else [seat]:
            if self._outcome(position, player) == LOSS:
                own = [each for each in moves.items() if each[0].player is player]
                (self.cups if player is seat else self._rival).punish(own)
        return self._outcome(position, seat)

    def _outcome(self, position: Position, player: Term) -> int:
        return self.space.ending(position, player).outcome

    def _choose(self, position: Position, seat: Term) -> int:
        if position.player is seat:
            return self.cups.draw(position, self._random)
        if self.opponent == "learner":
            return self._rival.draw(position, self._random)
        if self.opponent == "random":
            return self._random.randrange(len(self.space.actions(position)))
        if position not in self._best:
            player = position.player
            searcher = self._searchers.setdefault(
                id(player), Searcher(self.space, player, SearchOptions())
            )
            found = searcher.solve(position, every=True)
            least = found.score if found.score[0] == WIN else found.score[:1]
            self._best[position] = [move for move, it in enumerate(found.scores) if it >= least]
        return self._random.choice(self._best[position])
