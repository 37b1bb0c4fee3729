"""A game in the terminal, between a person and the search or a learner."""

from random import Random

from inference.explain.views.text import clipped, visible
from inference.games.cups import Cups
from inference.games.game import DRAW, LOSS, WIN, Game, Position
from inference.games.thinking import Thinker
from inference.games.wording import reason
from kb.english import counted
from kb.terms import Term
from repl.commands.game.moves import meant, spelling
from repl.commands.game.opening import showing_progress
from repl.console import Console
from repl.streams import line_reader

COMMANDS = {
    "moves": "list your moves",
    "hint": "suggest a move, and say why",
    "undo": "take your last move back",
    "board": "show the position again",
    "help": "show this list",
    "quit": "leave the game",
}
OTHER_NAMES = {"?": "help", "back": "undo", "exit": "quit", "q": "quit", "resign": "quit"}
RESULTS = {WIN: "You win", DRAW: "It is a draw", LOSS: "You lose"}
LISTED_MOVES = 40  # unless all are asked for


class Match:
    """The person has `seat`. Every other is played from `cups` if they are given."""

    def __init__(
        self,
        console: Console,
        game: Game,
        start: Position,
        seat: Term,
        thinker: Thinker,
        cups: Cups | None,
        dice: Random,
    ) -> None:
        self._say, self._game, self._seat = console.result, game, seat
        self._thinker, self._cups, self._dice = thinker, cups, dice
        self._history = [start]
        self._ask = line_reader(self._completions)

    @property
    def _position(self) -> Position:
        return self._history[-1]

    def run(self) -> None:
        name = self._game.rules.written(self._seat)
        self._say(f"You play {name}. Type a move, or one of: {', '.join(COMMANDS)}.")
        unanswered: set[Position] = set()  # where it has moved since the person last did
        while not self._position.is_over:
            if self._position.player is self._seat:
                unanswered.clear()
                self._show()
                if not self._take_turn(f"{name}> "):
                    self._say("The game is left unfinished.")
                    return
            elif self._position in unanswered:
                self._say("It is a draw: I can go round like this for ever.")
                return
            else:
                unanswered.add(self._position)
                self._reply()
        self._show()
        ending = self._game.ending(self._position, self._seat)
        is_plain = ending.utility == ending.outcome
        score = (
            "" if is_plain else f", with a utility of {self._game.rules.written(ending.utility)}"
        )
        self._say(f"{RESULTS[ending.outcome]}{score}.")

    def _show(self) -> None:
        self._say(f"\n{self._game.rules.board(self._position.state)}\n")
        if not self._position.is_over and sum(self._is_own(each) for each in self._history) == 1:
            self._say(self._listing(LISTED_MOVES))

    def _take_turn(self, prompt: str) -> bool:
        """Ask until the position changes, and say whether the person plays on."""
        actions = self._game.actions(self._position)
        while (line := self._ask(prompt)) is not None:
            if not (text := line.strip()):
                continue
            moves = [] if text.startswith(":") else meant(self._game.engine, actions, text)
            word = text.lower().strip(":. ")
            command = OTHER_NAMES.get(word, word)
            if len(moves) == 1:
                self._history.append(self._game.after(self._position, moves[0]))
                return True
            if moves:
                self._say(f"That could be {' or '.join(map(self._written, moves))}.")
            elif command == "quit":
                break
            elif command == "undo":
                if self._undo():
                    return True
            else:
                self._inform(command, text)
        return False

    def _inform(self, command: str, text: str) -> None:
        if command == "hint":
            move, why = self._best("I")
            self._say(f"Try {self._worded(move)}. {why}")
        elif command == "moves":
            self._say(self._listing(None))
        elif command == "board":
            self._show()
        elif command == "help":
            self._say(f"Type a move, such as {self._written(0)}. Tab completes it.")
            self._say("\n".join(f"  {name:6} {what}" for name, what in COMMANDS.items()))
        else:
            typed = visible(clipped(text, 60))
            self._say(f"{typed} is not a move here. {self._listing(LISTED_MOVES)}")

    def _undo(self) -> bool:
        turns = [at for at, each in enumerate(self._history[:-1]) if self._is_own(each)]
        if not turns:
            self._say("You have made no move to take back.")
            return False
        del self._history[turns[-1] + 1 :]
        self._say("Your last move is taken back.")
        return True

    def _reply(self) -> None:
        if self._cups:
            cup, total = self._cups.cup(self._position), len(self._position.actions)
            move = self._cups.draw(self._position, self._dice)
            why = f"I drew it from a cup that holds {len(cup):,} of the {counted(total, 'move')}."
            why = why if total > 1 else "It is the only move."
        else:
            move, why = self._best("you")
        self._say(f"I play {self._worded(move)}. {why}")
        self._history.append(self._game.after(self._position, move))

    def _best(self, opponent: str) -> tuple[int, str]:
        kept = [*self._history, *(self._cups.kept if self._cups else ())]
        with showing_progress(self._game, lambda: "Thinking..."):
            solution = self._thinker.think(self._position, kept)
        return solution.line[0][1], reason(self._game, solution, opponent)

    def _is_own(self, position: Position) -> bool:
        return position.player is self._seat

    def _written(self, move: int) -> str:
        return self._game.rules.written(self._game.actions(self._position)[move])

    def _worded(self, move: int) -> str:
        words = self._game.rules.wording(self._position.state, self._position.actions[move])
        return self._written(move) + (f" ({words})" if words else "")

    def _listing(self, most: int | None) -> str:
        moves = range(len(self._game.actions(self._position)))
        more = len(moves) - len(moves[:most])
        rest = f" and {more:,} more, which `moves` lists" if more else ""
        return f"Your moves: {', '.join(map(self._written, moves[:most]))}{rest}."

    def _completions(self, before: list[str]) -> list[str]:
        actions = self._game.actions(self._position)
        return [] if before else [*(spelling(self._game.engine, it) for it in actions), *COMMANDS]
