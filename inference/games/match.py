"""A game in progress between the caller and Hornbook, which gives the reason for each move."""

import re
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from inference.games.cup_learner import Cups
from inference.games.definition import GameError, ground_key
from inference.games.search import MoveChooser
from inference.games.solution import reason_for_move
from inference.games.state_space import OUTCOMES, Position, Progress, StateSpace, check_functions
from kb.diagnostics import SourceError
from kb.errors import UsageError
from kb.support.english import counted
from kb.terms import Compound, Number, Term


@dataclass(frozen=True)
class Move:
    """An action, its `text` with any description from the rules, and the `reason` to choose it."""

    action: Term
    text: str
    reason: str

    def __str__(self) -> str:
        return f"{self.text}. {self.reason}"


class Match:
    """A game in progress against Hornbook.

    `Game.play` makes one. The caller plays `seat` with `move`, and `reply` plays any other.
    """

    def __init__(
        self,
        space: StateSpace,
        start: Position,
        seat: Term,
        chooser: MoveChooser,
        cups: Cups | None,
        random: Random,
    ) -> None:
        self.seat = seat
        self._space, self._rules = space, space.rules
        self._chooser, self._cups, self._random = chooser, cups, random
        self._history = [start]
        self._unanswered: set[Position] = set()  # where it has replied since the caller's move

    @property
    def _position(self) -> Position:
        return self._history[-1]

    @property
    def state(self) -> Term:
        return self._position.state

    @property
    def board(self) -> str:
        """What show/1 writes for the state, or else the state as text."""
        return self._rules.board(self.state)

    @property
    def actions(self) -> list[Term]:
        """The legal moves of whoever is to move."""
        return [*self._space.actions(self._position)]

    @property
    def is_endless(self) -> bool:
        """Whether Hornbook has come back to a state without giving the caller a turn: a draw."""
        return self._position in self._unanswered

    @property
    def is_over(self) -> bool:
        return self._position.is_over or self.is_endless

    @property
    def is_own_turn(self) -> bool:
        """Whether the caller is to move."""
        return not self.is_over and self._position.player is self.seat

    @property
    def moves_made(self) -> int:
        """How many moves the caller has made, and not taken back."""
        return len(self._own_turns())

    @property
    def outcome(self) -> str | None:
        """`win`, `draw` or `loss` for the caller, or None until the game is over."""
        if self._position.is_over:
            return OUTCOMES[self._space.ending(self._position, self.seat).outcome]
        return "draw" if self.is_endless else None

    @property
    def utility(self) -> Number | None:
        """What the rules say that the finished game is worth to the caller."""
        is_finished = self._position.is_over
        return self._space.ending(self._position, self.seat).utility if is_finished else None

    def show(self, term: Term) -> str:
        """Return an action, a state or a player as text, shortened if it is long."""
        return self._rules.show(self._space.runtime.as_term(term))

    def actions_named(self, text: str) -> list[Term]:
        """Return the legal moves that a text fits best. `take(1, 2)` is `take 1 2` or `1 2` too."""
        if not isinstance(text, str):
            raise UsageError(f"a move is named by text, not by {text!r:.60}")
        runtime, actions = self._space.runtime, self.actions
        with suppress(SourceError):
            key = ground_key(runtime.read(text).term)
            if exact := [action for action in actions if ground_key(action) == key]:
                return exact
        if not (typed := _words(text)):
            return []
        return [action for action in actions if _words(runtime.show(action)) == typed] or [
            action
            for action in actions
            if isinstance(action, Compound) and _words(runtime.show(list(action.args))) == typed
        ]

    def move(self, action: Term | Move) -> None:
        """Make the caller's move: one of `actions`, a text that names one, or a hint."""
        self._check_turn(is_own=True)
        if isinstance(action, Move):
            action = action.action
        keys = [*map(ground_key, self.actions)]
        named = [action]
        if isinstance(action, str) and ground_key(action) not in keys:
            named = self.actions_named(action)
        if (
            len(named) != 1
            or (key := ground_key(self._space.runtime.as_term(named[0]))) not in keys
        ):
            raise GameError(f"{action!r:.60} is not a move in the state {self.show(self.state)}")
        self._history.append(self._space.after(self._position, keys.index(key)))
        self._unanswered.clear()

    def reply(self, progress: Progress | None = None) -> Move:
        """Make Hornbook's move, and return it. The same side may be to move again."""
        check_functions(progress=progress)
        self._check_turn(is_own=False)
        position = self._position
        if self._cups:
            kept, total = len(self._cups.cup(position)), len(position.actions)
            move = self._cups.draw(position, self._random)
            reason = f"I drew it from a cup that holds {kept:,} of the {counted(total, 'move')}."
            reason = reason if total > 1 else "It is the only move."
        else:
            move, reason = self._search("you", progress)
        made = self._described(move, reason)
        self._history.append(self._space.after(position, move))
        self._unanswered.add(position)
        return made

    def hint(self, progress: Progress | None = None) -> Move:
        """Return the best move for the caller, without making it."""
        check_functions(progress=progress)
        self._check_turn(is_own=True)
        return self._described(*self._search("I", progress))

    def undo(self) -> bool:
        """Take back the caller's last move and the replies to it. Say whether there was one."""
        if turns := self._own_turns():
            del self._history[turns[-1] + 1 :]
            self._unanswered.clear()
        return bool(turns)

    def _own_turns(self) -> list[int]:
        return [at for at, each in enumerate(self._history[:-1]) if each.player is self.seat]

    def _check_turn(self, *, is_own: bool) -> None:
        if self.is_over:
            raise UsageError("the game is over")
        if self.is_own_turn != is_own:
            raise UsageError("it is Hornbook's turn: call reply" if is_own else "it is your turn")

    def _search(self, opponent: str, progress: Progress | None) -> tuple[int, str]:
        kept = [*self._history, *(self._cups.kept if self._cups else ())]
        with self._space.runtime.lock, self._space.reporting(progress, lambda: "Thinking..."):
            result = self._chooser.choose(self._position, kept)
            return result.line[0][1], reason_for_move(self._space, result, opponent)

    def _described(self, move: int, reason: str) -> Move:
        action = self._position.actions[move]
        return Move(action, self._rules.describe_move(self.state, action), reason)


def _words(text: str) -> list[str]:
    """Split a move's text into words and numbers.

    A minus sign counts before a number, but not between two things.
    """
    return re.findall(r"(?<![\w)])-\d+(?:\.\d+)?|\d+\.\d+|\w+", text.casefold())
