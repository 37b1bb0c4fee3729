"""The dialogue of `hornbook chess play`: the person's moves and requests, and the answers."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable

import chess

from chess_expert import (
    LEVELS,
    ChessGame,
    PositionError,
    Remark,
    VerifierError,
    aim_of,
    diagram,
    level_named,
    paragraph,
    quoted,
    read_move,
    side_name,
)
from inference import Explanation
from kb.errors import HornbookError
from kb.support.did_you_mean import close_matches
from repl.commands.chess.arguments import has_colour_board
from repl.commands.chess.scoresheet import Scoresheet
from repl.console import Console
from repl.streams import line_reader

OTHER_WORDS = {"exit": "quit", "q": "quit", "?": "help", "back": "undo", "takeback": "undo"}

PROOF_LEVELS = 2
PROOF_STEPS = 4  # under one step
LOOKED_UP = ("opening_line", "book_move")  # their proofs tell a player nothing
WIDEST = 100  # characters


def cited(board: chess.Board, move: chess.Move) -> str:
    return board.variation_san([move])


class PlaySession:
    """Reads moves and requests until `quit`. Each request's docstring is its line of help."""

    def __init__(
        self, game: ChessGame, console: Console, scoresheet: Scoresheet, *, warns: bool
    ) -> None:
        self._game, self._console, self._scoresheet, self._warns = game, console, scoresheet, warns
        self._view = game.side
        self._hints = 0  # given in this position
        self._withdrawn: chess.Move | None = None  # after a warning, in this position
        self._is_asking = False  # whether to play it anyway
        self._is_over = False
        methods = (self.hint, self.why, self.undo, self.moves, self.board, self.flip)
        self._requests: dict[str, Callable[[str], None]] = {
            each.__name__: each
            for each in (*methods, self.level, self.resign, self.help, self.quit)
        }
        self._ask = line_reader(self._completions)

    def run(self) -> None:
        game = self._game
        number = list(LEVELS).index(game.level) + 1
        self._say(
            f"You play {side_name(game.side)}, at level {number} of {len(LEVELS)} ({game.level})."
        )
        self._say("Type a move such as Nf3, or hint, why, undo, help or quit.")
        self._advance()
        while not self._is_over:
            turn = f"{game.board.fullmove_number}{'.' if game.board.turn else '...'} "
            prompt = "> " if game.ending() else turn
            line = self._ask("Play it anyway? [y/N] " if self._is_asking else prompt)
            if line is None:
                return
            try:
                self._handle(line.strip())
            except VerifierError:
                raise  # the game is saved, and can be taken up with another engine or none
            except HornbookError as error:
                self._console.error(error)

    def _completions(self, before: list[str]) -> list[str]:
        """Return what may follow the words `before`."""
        moves = [] if self._game.ending() else self._legal()
        if not before:
            return [*moves, *self._requests]
        return {"level": list(LEVELS), "why": [*moves, "me", "all"]}.get(before[0].lower(), [])

    def _handle(self, line: str) -> None:
        if self._withdrawn and line.lower() in ("y", "yes"):
            self._try(self._withdrawn)
            return
        if self._withdrawn and line.lower() in ("", "n", "no"):
            self._is_asking = False
            return
        word, _, rest = line.removeprefix(":").partition(" ")
        word = OTHER_WORDS.get(word.lower(), word.lower())
        if word in self._requests:
            self._requests[word](rest.strip())
        elif line:
            try:
                self._require_unfinished()
                move = read_move(self._game.board, line)
            except PositionError:
                if near := close_matches(word, self._requests, 1, 0.7):
                    raise HornbookError(
                        f"{quoted(line)} is no move; did you mean {near[0]}?"
                    ) from None
                raise
            self._try(move)

    def _try(self, move: chess.Move) -> None:
        game = self._game
        if self._warns and move != self._withdrawn and (blunder := game.blunder(move)):
            self._say(f"Careful: {blunder.san} is a blunder.")
            if allowed := blunder.allowed:
                self._say(f"  It allows {allowed.san}. {allowed.text}")
            elif missed := blunder.missed:
                idea = f" The idea: {aim_of(missed.idea)}." if missed.idea else ""
                self._say(f"  It misses something much stronger.{idea} Type why to see it.")
            else:
                self._say("  Type why to see what goes wrong.")
            self._withdrawn, self._is_asking = move, True
            return
        game.play(move)
        self._advance()

    def _advance(self) -> None:
        """Let the expert move if it is its turn, and show where the game stands."""
        game = self._game
        self._hints, self._withdrawn, self._is_asking = 0, None, False
        self._scoresheet.save(game)
        if game.board.turn != game.side and not game.ending():
            before, reply = game.board.copy(stack=False), game.reply()
            self._scoresheet.save(game)
            self._say(
                format_remarks(f"\nHornbook plays {cited(before, reply.move)}.", [reply.remark])
            )
        self.board("")
        if ending := game.ending():
            result, cause = ending
            outcome = {"1-0": "White wins", "0-1": "Black wins"}.get(result, "Drawn")
            self._say(f"{outcome} by {cause} ({result}). You can undo, ask why, or quit.")

    def _require_unfinished(self) -> None:
        if self._game.ending():
            raise PositionError("the game is over: undo takes a move back, and quit leaves")

    def _say(self, text: str) -> None:
        self._console.result(wrapped(text))

    def _legal(self) -> list[str]:
        return sorted(map(self._game.board.san, self._game.board.legal_moves))

    def hint(self, _: str) -> None:
        """the idea to look for; ask again for the move"""
        self._require_unfinished()
        advice = self._game.advice()
        assert advice.best is not None
        self._hints += 1
        if self._hints > 1:
            self._say(format_remarks(f"Play {advice.best.san}.", advice.best_remarks()))
        else:
            self._say("\n".join([*self._game.hint(), "Type hint again for the move."]))

    def why(self, words: str) -> None:
        """explain Hornbook's move; also `why me`, `why Nf3`, and `why all` for proofs"""
        game = self._game
        asked = [each for each in words.rstrip("?").split() if each not in ("not", "all")]
        if asked == ["me"]:
            last = game.last_move_by(game.side)
        elif asked:
            self._require_unfinished()
            last = game.board, read_move(game.board, " ".join(asked))
        elif self._withdrawn:
            last = game.board, self._withdrawn
        else:
            last = game.last_move_by(not game.side)
        if last is None:
            raise HornbookError(
                "there is no such move yet; `why Nf3` judges one that you could play"
            )
        board, move = last
        remarks = game.critique(board, move, why=True).remarks
        if "all" in words.split():
            proofs = [idea.proof for _, idea in remarks if idea and idea.proof]
            self._console.result(paragraph(cited(board, move), remarks, proofs))
        else:
            self._say(format_remarks(cited(board, move), remarks, with_proof=True))

    def undo(self, _: str) -> None:
        """take back your last move, and the reply to it"""
        if self._is_asking:  # the doubtful move is the one that is meant
            self._is_asking = False
        elif not self._game.undo():
            raise HornbookError("you have made no move to take back")
        self._advance()

    def moves(self, _: str) -> None:
        """list your legal moves; Tab completes one"""
        self._require_unfinished()
        self._say(" ".join(self._legal()))

    def board(self, _: str) -> None:
        """show the board"""
        board = self._game.board
        last = board.peek() if board.move_stack else None
        captions = ["Check."] if board.is_check() and not board.is_checkmate() else []
        picture = diagram(
            board, side=self._view, move=last, captions=captions, colour=has_colour_board()
        )
        self._console.result(f"\n{picture}\n")

    def flip(self, _: str) -> None:
        """turn the board round"""
        self._view = not self._view
        self.board("")

    def level(self, name: str) -> None:
        """list the levels; `level 3` or `level minimax` changes to one"""
        if name:
            self._game.level = level_named(name)
            self._scoresheet.save(self._game)
        for number, each in enumerate(LEVELS, 1):
            self._say(
                f"{'*' if each == self._game.level else ' '} {number} {each:14}{LEVELS[each].idea}"
            )

    def resign(self, _: str) -> None:
        """give up the game"""
        self._game.resign()
        self._advance()

    def help(self, _: str) -> None:
        """show this list"""
        self._say("Type a move as Nf3, nf3, g1f3, O-O or e8=Q, or:")
        for name, request in self._requests.items():
            self._say(f"  {name:8}{request.__doc__}")

    def quit(self, _: str) -> None:
        """leave; the game is saved after every move"""
        self._is_over = True


def wrapped(text: str) -> str:
    """Break long lines between words, and keep their indentation. A pipe gets them whole."""
    if not sys.stdout.isatty():
        return text
    width = max(min(shutil.get_terminal_size().columns - 1, WIDEST), 30)
    lines = []
    for line in text.split("\n"):
        margin = line[: len(line) - len(line.lstrip(" │├└─"))]
        hanging = margin.translate(str.maketrans("├└─", "│  "))
        lines.append(textwrap.fill(line, width, subsequent_indent=hanging, break_on_hyphens=False))
    return "\n".join(lines)


def format_remarks(heading: str, remarks: Iterable[Remark], *, with_proof: bool = False) -> str:
    """Write a heading and its remarks. Only the first is proved, and by its first steps."""
    lines = [heading]
    for number, (text, idea) in enumerate(remarks):
        lines.append(f"  {text}")
        if with_proof and not number and idea and idea.proof and idea.idea not in LOOKED_UP:
            lines += [
                f"  {line}" for line in proof_lines(idea.proof, PROOF_LEVELS, {text.rstrip(".")})
            ]
    return "\n".join(lines)


def proof_lines(proof: Explanation, levels: int, said: set[str]) -> list[str]:
    """Draw a proof's steps as a tree, but not those already `said` or that state an absence."""
    fresh = {each.text: each for each in proof.because if each.text not in said}
    kept = [each for each in fresh.values() if each.kind != "absent"][:PROOF_STEPS]
    said.update(each.text for each in kept)
    lines = []
    for each in kept:
        branch, stem = ("└─", "  ") if each is kept[-1] else ("├─", "│ ")
        below = proof_lines(each, levels - 1, said) if levels > 1 else []
        lines += [f"{branch} {each.text}", *(f"{stem} {line}" for line in below)]
    return lines
