"""The dialogue of `hornbook chess play`: the person's moves and requests, and the answers."""

from collections.abc import Iterable

import chess

from chess_expert import (
    LEVELS,
    ChessGame,
    PositionError,
    Remark,
    VerifierError,
    aim_of,
    level_named,
    paragraph,
    read_move,
    side_name,
)
from inference import Explanation
from kb.errors import HornbookError
from repl.commands.chess.dialogue import Dialogue
from repl.commands.chess.scoresheet import Scoresheet
from repl.console import Console

PROOF_LEVELS = 2
PROOF_STEPS = 6  # under one step: all that a bundled rule has
LOOKED_UP = ("opening_line", "book_move")  # their proofs tell a player nothing


def cited(board: chess.Board, move: chess.Move) -> str:
    return board.variation_san([move])


class PlaySession(Dialogue):
    """Reads moves and requests until `quit`."""

    def __init__(
        self, game: ChessGame, console: Console, scoresheet: Scoresheet, *, warns: bool
    ) -> None:
        methods = (self.hint, self.why, self.undo, self.moves, self.board, self.flip)
        super().__init__(console, [*methods, self.level, self.resign, self.help, self.quit])
        self._game, self._scoresheet, self._warns = game, scoresheet, warns
        self._view = game.side
        self._hints = 0  # given in this position
        self._withdrawn: chess.Move | None = None  # after a warning, in this position
        self._is_asking = False  # whether to play it anyway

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
        super()._handle(line)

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

    def _position(self) -> chess.Board:
        return self._game.board

    def _open_position(self) -> chess.Board:
        if self._game.ending():
            raise PositionError("the game is over: undo takes a move back, and quit leaves")
        return self._game.board

    def hint(self, _: str) -> None:
        """the idea to look for; ask again for the move"""
        self._open_position()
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
            self._open_position()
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
