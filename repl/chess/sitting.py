"""The conversation at the board: the person's moves and requests, and the expert's answers."""

import sys
from collections.abc import Callable
from difflib import get_close_matches

import chess

from chess_expert.errors import PositionError, quoted
from chess_expert.reading import read_move
from chess_expert.reading.fen import side_name
from chess_expert.review.summary import spoken
from chess_expert.sparring import Sparring
from chess_expert.steps import STEPS
from chess_expert.views.board import diagram
from chess_expert.views.text import as_text, paragraph
from kb.errors import HornbookError
from repl.chess.asking import asker
from repl.chess.painting import can_paint
from repl.chess.scoresheet import Scoresheet
from repl.console import Console

LEVELS = {str(number): name for number, name in enumerate(STEPS, 1)}
OTHER_WORDS = {"exit": "quit", "q": "quit", "?": "help", "back": "undo", "takeback": "undo"}


def level_named(text: str) -> str:
    name = LEVELS.get(text, text.lower())
    if name not in STEPS:
        known = ", ".join(f"{number} {each}" for number, each in LEVELS.items())
        raise HornbookError(f"there is no level {quoted(text)}; the levels are {known}")
    return name


def cited(board: chess.Board, move: chess.Move) -> str:
    return board.variation_san([move])


class Sitting:
    """Each request's docstring is its line of help."""

    def __init__(self, game: Sparring, console: Console, sheet: Scoresheet, *, warns: bool) -> None:
        self._game, self._console, self._sheet, self._warns = game, console, sheet, warns
        self._view = game.side
        self._hints = 0  # given in this position
        self._withdrawn: chess.Move | None = None  # after a warning, in this position
        self._is_over = False
        methods = (self.hint, self.why, self.undo, self.moves, self.board, self.flip)
        self._requests: dict[str, Callable[[str], None]] = {
            each.__name__: each
            for each in (*methods, self.level, self.resign, self.help, self.quit)
        }
        self._ask = asker(lambda: [*self._legal(), *self._requests, *STEPS])

    def run(self) -> None:
        game = self._game
        self._say(f"You play {side_name(game.side)} against the level {game.level}.")
        self._say("Type a move such as Nf3, or hint, why, undo, help or quit.")
        self._go_on()
        while not self._is_over:
            number = f"{game.board.fullmove_number}{'.' if game.board.turn else '...'} "
            line = self._ask("> " if game.ending() else number)
            if line is None:
                return
            try:
                self._act(line.strip())
            except HornbookError as error:
                self._console.error(error)

    def _act(self, line: str) -> None:
        word, _, rest = line.removeprefix(":").partition(" ")
        word = OTHER_WORDS.get(word.lower(), word.lower())
        if word in self._requests:
            self._requests[word](rest.strip())
        elif line:
            try:
                self._need_game()
                move = read_move(self._game.board, line)
            except PositionError:
                if near := get_close_matches(word, self._requests, 1, 0.7):
                    raise HornbookError(
                        f"{quoted(line)} is no move; did you mean {near[0]}?"
                    ) from None
                raise
            self._try(move)

    def _try(self, move: chess.Move) -> None:
        game = self._game
        if self._warns and move != self._withdrawn and (blunder := game.blunder(move)):
            self._say(f"Careful: {blunder['san']} is a blunder.")
            if allowed := blunder["allowed"]:
                self._say(f"  It allows {allowed['san']}. {allowed['text']}")
            elif missed := blunder["missed"]:
                idea = f" The idea: {spoken(missed['idea'])}." if missed["idea"] else ""
                self._say(f"  It misses something much stronger.{idea} Type why to see it.")
            answer = self._ask("Play it anyway? [y/N] ")
            if (answer or "").strip().lower() not in ("y", "yes"):
                self._withdrawn, self._is_over = move, answer is None
                if (answer or "").strip().lower() not in ("", "n", "no"):
                    self._act((answer or "").strip())
                return
        game.board.push(move)
        self._go_on()

    def _go_on(self) -> None:
        """Let the expert move if it is its turn, and show where the game stands."""
        game = self._game
        self._hints, self._withdrawn = 0, None
        self._sheet.save(game)
        if game.board.turn != game.side and not game.ending():
            before, reply = game.board.copy(stack=False), game.reply()
            self._sheet.save(game)
            self._say(paragraph(f"\nHornbook plays {cited(before, reply.move)}.", [reply.remark]))
        self.board("")
        if ending := game.ending():
            result, cause = ending
            outcome = {"1-0": "White wins", "0-1": "Black wins"}.get(result, "Drawn")
            self._say(f"{outcome} by {cause} ({result}). You can undo, ask why, or quit.")

    def _say(self, text: str) -> None:
        self._console.result(text)
        sys.stdout.flush()

    def _need_game(self) -> None:
        if self._game.ending():
            raise PositionError("the game is over: undo takes a move back, and quit leaves")

    def _legal(self) -> list[str]:
        return sorted(map(self._game.board.san, self._game.board.legal_moves))

    def hint(self, _: str) -> None:
        """the idea to look for; ask again for the move"""
        self._need_game()
        advice, board = self._game.advice(), self._game.board
        assert advice.best is not None
        self._hints += 1
        if self._hints > 1:
            self._say(as_text(advice, board=False))
            return
        if threat := advice.threat:
            self._say(f"{side_name(not board.turn)} threatens {threat.san}. {threat.reason.text}")
        origin, idea = advice.best.move.from_square, advice.case_for_best()[0][1]
        piece = chess.piece_name(board.piece_type_at(origin) or chess.PAWN)
        aim = f" The idea: {spoken(idea.idea)}." if idea else ""
        self._say(
            f"Look at your {piece} on {chess.square_name(origin)}.{aim} Hint again for the move."
        )

    def why(self, words: str) -> None:
        """the expert's last move, with its proof; `why me` judges yours, and `why Nf3` any move"""
        game = self._game
        words = words.removeprefix("not ").strip()
        if words == "me":
            last = game.last_move_by(game.side)
        elif words:
            self._need_game()
            last = game.board, read_move(game.board, words)
        else:
            last = (
                (game.board, self._withdrawn)
                if self._withdrawn
                else game.last_move_by(not game.side)
            )
        if last is None:
            raise HornbookError(
                "there is no such move yet; `why Nf3` judges one that you could play"
            )
        board, move = last
        remarks = game.critique(board, move, why=board.turn != game.side).remarks
        proofs = [idea.proof for _, idea in remarks[:1] if idea and idea.proof]
        self._say(paragraph(cited(board, move), remarks, proofs))

    def undo(self, _: str) -> None:
        """take back your last move, and the reply to it"""
        if not self._game.undo():
            raise HornbookError("you have made no move to take back")
        self._go_on()

    def moves(self, _: str) -> None:
        """list your legal moves; Tab completes one"""
        self._need_game()
        self._say(" ".join(self._legal()))

    def board(self, _: str) -> None:
        """show the board"""
        board = self._game.board
        last = board.peek() if board.move_stack else None
        captions = ["Check."] if board.is_check() and not board.is_checkmate() else []
        picture = diagram(board, side=self._view, move=last, captions=captions, colour=can_paint())
        self._say(f"\n{picture}\n")

    def flip(self, _: str) -> None:
        """turn the board round"""
        self._view = not self._view
        self.board("")

    def level(self, name: str) -> None:
        """list the levels; `level 3` or `level minimax` changes to one"""
        if name:
            self._game.level = level_named(name)
        for number, each in LEVELS.items():
            self._say(
                f"{'*' if each == self._game.level else ' '} {number} {each:14}{STEPS[each].idea}"
            )

    def resign(self, _: str) -> None:
        """give up the game"""
        self._need_game()
        self._game.has_resigned = True
        self._go_on()

    def help(self, _: str) -> None:
        """show this list"""
        self._say("Type a move as Nf3, nf3, g1f3, O-O or e8=Q, or:")
        for name, request in self._requests.items():
            self._say(f"  {name:8}{request.__doc__}")

    def quit(self, _: str) -> None:
        """leave; the game is saved, and `hornbook chess play FILE` goes on with it"""
        self._is_over = True
