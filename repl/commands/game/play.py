"""`hornbook game play`: a game against the search, or against a cup learner."""

import click

from inference import Match, clipped, visible
from repl.commands import Status
from repl.commands.game.options import load_game, noting_set_option, progress_line, with_game
from repl.console import Console
from repl.options import Setup, positive, seconds
from repl.streams import line_reader

SECONDS = 4.0
COMMANDS = {
    "moves": "list your moves",
    "hint": "suggest a move, and say why",
    "undo": "take your last move back",
    "board": "show the position again",
    "help": "show this list",
    "quit": "leave the game",
}
OTHER_NAMES = {"?": "help", "back": "undo", "exit": "quit", "q": "quit", "resign": "quit"}
RESULTS = {"win": "You win", "draw": "It is a draw", "loss": "You lose"}
LISTED_MOVES = 40  # unless all are asked for
PLAIN_UTILITIES = {"win": 1, "draw": 0, "loss": -1}  # which go without saying


@click.command()
@click.option("--seat", metavar="SEAT", help="Yours: first, second or a player's name [first].")
@click.option("--time", type=seconds, metavar="SECONDS", help=f"For a move or hint [{SECONDS:g}].")
@click.option("--depth", type=positive, metavar="N", help="Look N moves ahead instead.")
@click.option("--cups", "path", metavar="FILE", help="Play the learner that was saved in FILE.")
@click.option("--seed", type=int, metavar="N", help="Make the learner's draws repeatable.")
@with_game
@click.pass_obj
def play(
    console: Console,
    seat: str | None,
    time: float | None,
    depth: int | None,
    path: str | None,
    seed: int | None,
    changes: tuple[str, ...],
    state: str | None,
    setup: Setup,
) -> Status:
    """Play a game against Hornbook, which gives the reason for each of its moves.

    \b
    Examples: hornbook game play tictactoe --seat second
              hornbook game play nim --set piles=1,3,5,7 --set misere
    """
    _, game = load_game(console, setup, changes, state)
    with noting_set_option():
        match = game.play(seat=seat, seconds=time or SECONDS, depth=depth, cups=path, seed=seed)
    MatchDialogue(console, match).run()
    return Status.SUCCESS


class MatchDialogue:
    """Shows a match in the terminal, and reads the person's moves and commands."""

    def __init__(self, console: Console, match: Match) -> None:
        self._say, self._match = console.result, match
        self._ask = line_reader(self._completions)

    def run(self) -> None:
        match = self._match
        name = match.show(match.seat)
        self._say(f"You play {name}. Type a move, or one of: {', '.join(COMMANDS)}.")
        while (outcome := match.outcome) is None:
            if match.is_own_turn:
                self._show_board()
                if not self._take_turn(f"{name}> "):
                    self._say("The game is left unfinished.")
                    return
            else:
                with progress_line() as progress:
                    move = match.reply(progress)
                self._say(f"I play {move}")
        if (utility := match.utility) is None:
            self._say("It is a draw: I can go round like this for ever.")
            return
        self._show_board()
        is_plain = utility == PLAIN_UTILITIES[outcome]
        score = "" if is_plain else f", with a utility of {match.show(utility)}"
        self._say(f"{RESULTS[outcome]}{score}.")

    def _show_board(self) -> None:
        self._say(f"\n{self._match.board}\n")
        if self._match.is_own_turn and not self._match.moves_made:
            self._say(self._list_moves(LISTED_MOVES))

    def _take_turn(self, prompt: str) -> bool:
        """Ask until the position changes, and say whether the person plays on."""
        match = self._match
        while (line := self._ask(prompt)) is not None:
            if not (text := line.strip()):
                continue
            actions = [] if text.startswith(":") else match.actions_named(text)
            word = text.lower().strip(":. ")
            command = OTHER_NAMES.get(word, word)
            if len(actions) == 1:
                match.move(actions[0])
                return True
            if actions:
                self._say(f"That could be {' or '.join(map(match.show, actions))}.")
            elif command == "quit":
                break
            elif command != "undo":
                self._inform(command, text)
            elif match.undo():
                self._say("Your last move is taken back.")
                return True
            else:
                self._say("You have made no move to take back.")
        return False

    def _inform(self, command: str, text: str) -> None:
        match = self._match
        if command == "hint":
            with progress_line() as progress:
                move = match.hint(progress)
            self._say(f"Try {move}")
        elif command == "moves":
            self._say(self._list_moves(None))
        elif command == "board":
            self._show_board()
        elif command == "help":
            self._say(f"Type a move, such as {match.show(match.actions[0])}. Tab completes it.")
            self._say("\n".join(f"  {name:6} {what}" for name, what in COMMANDS.items()))
        else:
            typed = visible(clipped(text, 60))
            self._say(f"{typed} is not a move here. {self._list_moves(LISTED_MOVES)}")

    def _list_moves(self, most: int | None) -> str:
        actions = self._match.actions
        more = len(actions) - len(actions[:most])
        rest = f" and {more:,} more, which `moves` lists" if more else ""
        return f"Your moves: {', '.join(map(self._match.show, actions[:most]))}{rest}."

    def _completions(self, before: list[str]) -> list[str]:
        """Return the moves and commands to complete. A move has no spaces, so it is one word."""
        moves = (self._match.show(each).replace(", ", ",") for each in self._match.actions)
        return [] if before else [*moves, *COMMANDS]
