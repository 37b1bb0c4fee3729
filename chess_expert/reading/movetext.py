"""A game's moves, comments and variations, played out into python-chess's tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
import chess.pgn

from chess_expert.errors import PositionError, quoted
from chess_expert.reading.fen import side_name
from chess_expert.reading.moves import find_move, fitting, spellings, takes_nothing
from chess_expert.reading.tokens import GLYPHS, Token


class Fault(Exception):
    """What is wrong with a game, and on which line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@dataclass
class Branch:
    """The main line or a variation, as far as it has been read."""

    node: chess.pgn.GameNode
    board: chess.Board
    opener: Token | None = None  # a variation's bracket
    shift: int | None = 0  # written move numbers less the board's; None until one is seen
    has_moves: bool = False
    comments: list[str] = field(default_factory=list)  # before a variation's first move
    nags: set[int] = field(default_factory=set)

    @property
    def is_waiting(self) -> bool:
        return self.opener is not None and not self.has_moves

    @property
    def turn(self) -> str:
        number = self.board.fullmove_number + (self.shift or 0)
        return f"{side_name(self.board.turn)}'s move {number}"


class Replay:
    """Adds movetext to a game. A fault in the main line is raised; one in a variation is noted."""

    def __init__(self, game: chess.pgn.Game, board: chess.Board, tokens: list[Token]) -> None:
        self.notes: list[tuple[int, str]] = []
        self._tokens: Iterator[Token] = iter(tokens)
        self._previous = ""
        # A set-up position often says move 1 whatever its moves are numbered.
        self._branches = [Branch(game, board, shift=None if "FEN" in game.headers else 0)]
        self._is_lower_case = any(
            token.kind == "word" and re.match(r"[kqrn][a-hx][a-h]?[1-8]", token.text)
            for token in tokens
        )

    def run(self) -> None:
        for token in self._tokens:
            try:
                self._take(token, self._branches[-1])
            except Fault as fault:
                if len(self._branches) == 1 or token.kind == "unclosed":
                    raise
                self._keep_as_comment(token, 1)
                self.notes.append((token.line, f"kept a variation's end as a comment: {fault}"))
                self._close()
            self._previous = token.text
        if opener := self._branches[-1].opener:
            raise Fault(opener.line, f"this {opener.text!r} is never closed")

    def _take(self, token: Token, branch: Branch) -> None:
        match token.kind:
            case "word" | "null":
                self._move(token, branch)
            case "number":
                self._check_number(token, branch)
            case "comment":
                if token.text.startswith("{") and "{" in token.value:
                    self.notes.append((token.line, "a comment holds a '{': is a '}' missing?"))
                opening = token.value.split()[0] if token.value.strip() else ""
                if token.text[0] == ";" and (re.match(r"\d+\.", opening) or spellings(opening)):
                    self.notes.append((token.line, f"';' makes a comment of {quoted(token.value)}"))
                self._comment(token.value)
            case "glyph":
                nag = GLYPHS.get(token.text) or int(token.text[1:])
                (branch.nags if branch.is_waiting else branch.node.nags).add(nag)
            case "open" if branch.has_moves and branch.node.parent:
                board = branch.board.copy(stack=1)
                board.pop()
                self._branches.append(Branch(branch.node.parent, board, token, branch.shift))
            case "open":
                self._keep_as_comment(token, 0)
            case "close" if branch.opener:
                self._close()
            case "close":
                raise Fault(token.line, f"{branch.turn}: this {token.text!r} closes nothing")
            case "unclosed":
                raise Fault(token.line, f"{branch.turn}: this '{{' is never closed")
            case "result":
                self._comment(token.text)

    def _move(self, token: Token, branch: Branch) -> None:
        board = branch.board
        if token.kind == "word":
            try:
                move = find_move(board, token.text)
            except PositionError as error:
                raise Fault(token.line, f"{branch.turn}: {error}") from None
            if doubt := self._doubt(board, token.text, move):
                read = f"read {token.text} as {board.san(move)}"
                self.notes.append((token.line, f"{branch.turn}: {read}, {doubt}"))
        elif board.is_check():
            raise Fault(token.line, f"{branch.turn}: a side in check cannot pass")
        else:
            move = chess.Move.null()
            if branch.opener is None:
                self.notes.append((token.line, f"{branch.turn} is a pass, {token.text}"))
        branch.node = branch.node.add_variation(
            move, starting_comment=branch.comments, starting_nags=branch.nags
        )
        branch.has_moves, branch.comments, branch.nags = True, [], set()
        board.push(move)

    def _doubt(self, board: chess.Board, text: str, move: chess.Move) -> str | None:
        """Say why the writer may have meant another move."""
        if takes_nothing(board, text, move):
            return "though it takes nothing"
        if self._previous == "N" and any(fitting(board, each) for each in spellings(f"N{text}")):
            return f"after the sign of a novelty; write N{text} for the knight's move"
        if text.startswith("b") and len(readings := spellings(text)) > 1:
            if board.piece_type_at(move.from_square) == chess.BISHOP:
                return None if self._is_lower_case else "since no pawn can go there"
            if self._is_lower_case and fitting(board, readings[1]):
                return "the pawn's move; write B for the bishop's"
        return None

    def _check_number(self, token: Token, branch: Branch) -> None:
        """Numbers show where a move is missing, though the rest happen to be legal."""
        board, written = branch.board, token.text.strip()
        shift = int(written.rstrip(".… ")) - board.fullmove_number
        says_black = "…" in written or written.count(".") > 1
        is_shifted = branch.shift not in (None, shift)
        misfit = f"{quoted(written)} stands at {branch.turn}"
        if is_shifted and not branch.has_moves and branch.opener is None:
            raise Fault(token.line, f"{misfit}: give the game from its start, or a FEN before it")
        if says_black if board.turn == chess.WHITE else is_shifted:
            raise Fault(token.line, f"{misfit}: a move is missing, or there is one too many")
        if is_shifted:
            self.notes.append((token.line, f"{misfit}: check that no moves are missing"))
        branch.shift = shift

    def _comment(self, text: str) -> None:
        branch = self._branches[-1]
        if text := text.strip():
            (branch.comments if branch.is_waiting else branch.node.comments).append(text)

    def _keep_as_comment(self, token: Token, depth: int) -> None:
        """Take the tokens from `token` to the bracket that closes `depth` variations."""
        first, words = self._branches[-1].opener or token, []
        while depth := depth + (token.kind == "open") - (token.kind == "close"):
            words.append(token.value.strip() or token.text)
            if (following := next(self._tokens, None)) is None:
                self._branches[1:] = []
                raise Fault(first.line, f"this {first.text!r} is never closed")
            token = following
        self._comment(" ".join(words).removeprefix("( ").removeprefix("[ "))

    def _close(self) -> None:
        for comment in self._branches.pop().comments:
            self._comment(comment)
