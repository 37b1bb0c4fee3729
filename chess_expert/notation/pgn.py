"""Read PGN strictly into python-chess's games, one at a time, and write them back.

python-chess's reader skips whatever it does not know, so it takes `Sf3` for the pawn move `f3`
and prose for an empty game. Advice on the wrong position is worse than none: here every word of
a main line must be a legal move.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import chess
import chess.pgn

from chess_expert.errors import PositionError, quoted
from chess_expert.notation.fen import read_fen, require_possible_check, side_name
from chess_expert.notation.files import read_lines, text_lines
from chess_expert.notation.moves import (
    NUMBERED,
    find_move,
    looks_like_move,
    matching_moves,
    parse_move,
    takes_nothing,
)
from chess_expert.notation.pgn_splitting import (
    GameTokens,
    is_standard_result,
    points,
    split_games,
    standard_result,
)
from chess_expert.notation.pgn_tokens import GLYPHS, Token

STANDARD = {"standard", "chess", "normal", "classical", "from position"}
ADDRESS = re.compile(r"(https?://|www\.|(lichess\.org|chess\.com)/)", re.IGNORECASE)
MAX_NOTES = 10  # for one game


class PgnFault(Exception):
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


class MovetextReader:
    """Adds movetext to a game. A fault in the main line is raised; one in a variation is noted."""

    def __init__(
        self, game: chess.pgn.Game, board: chess.Board, tokens: list[Token], *, has_result: bool
    ) -> None:
        self.notes: list[tuple[int, str]] = []
        self._tokens: Iterator[Token] = iter(tokens)
        self._has_result = has_result
        self._previous = ["", ""]  # the last two tokens
        # Signs that moves of the main line are lost, which stand unless later text explains them.
        self._skipped: tuple[int, PgnFault] | None = None  # with the shift before the number jumped
        self._commented_out: PgnFault | None = None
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
            except PgnFault as fault:
                if len(self._branches) == 1 or token.kind == "unclosed":
                    raise
                self._keep_as_comment(token, 1)
                self.notes.append((token.line, f"kept a variation's end as a comment: {fault}"))
                self._close()
            self._previous = [self._previous[1], token.text]
        if opener := self._branches[-1].opener:
            raise PgnFault(opener.line, f"this {opener.text!r} is never closed")
        if self._skipped:
            raise self._skipped[1]
        if self._commented_out:
            raise self._commented_out

    def _take(self, token: Token, branch: Branch) -> None:
        match token.kind:
            case "word" | "null":
                self._move(token, branch)
            case "number":
                self._check_number(token, branch)
            case "comment":
                self._check_comment(token, branch)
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
                raise PgnFault(token.line, f"{branch.turn}: this {token.text!r} closes nothing")
            case "unclosed":
                raise PgnFault(token.line, f"{branch.turn}: this '{{' is never closed")
            case "result":
                self._comment(token.text)

    def _move(self, token: Token, branch: Branch) -> None:
        board = branch.board
        if token.kind == "word":
            try:
                move = find_move(board, token.text)
                doubt = self._doubt(board, token.text, move)
            except PositionError as error:
                raise PgnFault(token.line, f"{branch.turn}: {error}") from None
            if doubt:
                read = f"read {token.text} as {board.san(move)}"
                self.notes.append((token.line, f"{branch.turn}: {read}, {doubt}"))
        elif board.is_check():
            raise PgnFault(token.line, f"{branch.turn}: a side in check cannot pass")
        else:
            move = chess.Move.null()
            if branch.opener is None:
                self.notes.append((token.line, f"{branch.turn} is a pass, {token.text}"))
        branch.node = branch.node.add_variation(
            move, starting_comment=branch.comments, starting_nags=branch.nags
        )
        branch.has_moves, branch.comments, branch.nags = True, [], set()
        board.push(move)
        if branch.opener is None:
            self._commented_out = None

    def _doubt(self, board: chess.Board, text: str, move: chess.Move) -> str | None:
        """Say why the writer may have meant another move. If that is as likely, refuse both."""
        before, previous = self._previous
        if previous == "N" and any(matching_moves(board, each) for each in parse_move(f"N{text}")):
            if not looks_like_move(before):
                raise PositionError(f"N {text} is two words: write N{text} for the knight's move")
            return f"after the sign of a novelty; write N{text} for the knight's move"
        if text.startswith("b") and len(readings := parse_move(text)) > 1:
            if board.piece_type_at(move.from_square) == chess.BISHOP:
                if not self._is_lower_case:
                    return "since no pawn can go there"
            elif self._is_lower_case and matching_moves(board, readings[1]):
                raise PositionError(
                    f"{text} is ambiguous in a game in lower case: "
                    f"write {move.uci()} for the pawn, or B{text[1:]} for the bishop"
                )
        return "though it takes nothing" if takes_nothing(board, text, move) else None

    def _check_comment(self, token: Token, branch: Branch) -> None:
        """Notice moves that a lost `}`, or a `;` meant to part moves, has made into a comment."""
        if token.text[0] == "{":
            swallowed, brace, _ = token.value.partition("{")
            if not brace:
                return
            words = [NUMBERED.sub("", word) for word in swallowed.split()]
            if (
                words
                and looks_like_move(words[-1])
                and any(is_legal(branch.board, x) for x in words)
            ):
                cause = "this '{' is not closed before the next, and has moves in it: add a '}'"
                raise PgnFault(token.line, f"{branch.turn}: {cause}")
            self.notes.append((token.line, "a comment holds a '{': is a '}' missing?"))
            return
        opening = [*NUMBERED.sub("", token.value.strip()).replace(";", " ").split(), ""][0]
        if not looks_like_move(opening):
            return
        told = f"';' makes a comment of {quoted(token.value)}"
        self.notes.append((token.line, told))
        if branch.opener is None and not self._has_result and is_legal(branch.board, opening):
            remedy = "take it out if these are the game's moves, or else end the game with *"
            self._commented_out = PgnFault(token.line, f"{branch.turn}: {told}: {remedy}")

    def _check_number(self, token: Token, branch: Branch) -> None:
        """Notice from a move's number that a move is missing, though the rest are legal."""
        board, written = branch.board, token.text.strip()
        shift = int(written.rstrip(".… ")) - board.fullmove_number
        says_black = "…" in written or written.count(".") > 1
        is_shifted = branch.shift not in (None, shift)
        misfit = f"{quoted(written)} stands at {branch.turn}"
        if is_shifted and not branch.has_moves and branch.opener is None:
            raise PgnFault(
                token.line, f"{misfit}: give the game from its start, or a FEN before it"
            )
        if says_black if board.turn == chess.WHITE else is_shifted:
            raise PgnFault(token.line, f"{misfit}: a move is missing, or there is one too many")
        if is_shifted:
            self.notes.append((token.line, f"{misfit}: check that no moves are missing"))
        if branch.opener is None and branch.shift is not None:
            if self._skipped and shift <= self._skipped[0]:
                self._skipped = None
            elif shift > branch.shift and not self._skipped:
                cause = "moves are missing before it; add them, or correct the numbers"
                self._skipped = branch.shift, PgnFault(token.line, f"{misfit}: {cause}")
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
                raise PgnFault(first.line, f"this {first.text!r} is never closed")
            token = following
        self._comment(" ".join(words).removeprefix("( ").removeprefix("[ "))

    def _close(self) -> None:
        for comment in self._branches.pop().comments:
            self._comment(comment)


def is_legal(board: chess.Board, text: str) -> bool:
    try:
        find_move(board, text)
    except PositionError:
        return False
    return True


@dataclass(frozen=True)
class GameRecord:
    """A game of a file. It has either a `game` or an `error`."""

    number: int  # from 1, counting bad games too
    line: int  # where it starts
    text: str  # as written, up to the next game
    game: chess.pgn.Game | None
    error: PositionError | None = None
    notes: tuple[str, ...] = ()  # what was mended or is in doubt


def read_games(path: str | os.PathLike[str]) -> Iterator[GameRecord]:
    """Yield a file's games, holding one at a time. Only a fault of the whole file is raised."""
    return games_in(read_lines(path), os.fspath(path))


def games_in(lines: Iterable[str], name: str | None = None) -> Iterator[GameRecord]:
    """Yield the games in lines that keep their ends. Messages call their source `name`."""
    written = None
    for written in split_games(lines, name):
        yield read_record(written, name)
    if written is None:
        raise PositionError(f"{name or 'the text'} holds no game")


def read_record(written: GameTokens, name: str | None) -> GameRecord:
    """Play out a game's tokens. A fault becomes the record's error, with its place."""

    def placed(line: int, message: str) -> str:
        place = f"{name}:{line}: " if name else ""
        return f"{place}{game_title(written)}: {message}" if name or written.number > 1 else message

    text = "".join(written.pieces)
    try:
        game, notes = build_game(written)
    except PgnFault as fault:
        error = PositionError(placed(fault.line, str(fault)))
        return GameRecord(written.number, written.line, text, None, error)
    notes.sort(key=lambda note: note[0])
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [(notes[MAX_NOTES][0], f"and {len(notes) - MAX_NOTES} more notes")]
    told = tuple(placed(*note) for note in notes)
    return GameRecord(written.number, written.line, text, game, None, told)


def game_title(written: GameTokens) -> str:
    white, black = (quoted(written.tag(side) or "?")[1:-1] for side in ("White", "Black"))
    return f"game {written.number}" + ("" if white == black == "?" else f" ({white} - {black})")


def build_game(written: GameTokens) -> tuple[chess.pgn.Game, list[tuple[int, str]]]:
    """Return the game, and notes with their lines."""
    if written.movetext and ADDRESS.match(written.movetext[0].text):
        raise PgnFault(
            written.movetext[0].line,
            "a web address is not a game: download it from there as PGN, or copy its FEN",
        )
    if written.result and written.goes_on:
        cause = "the moves go on after it, to another result: take it out"
        raise PgnFault(written.result.line, f"{written.result.text} ends the game, but {cause}")
    game = chess.pgn.Game()
    game.headers.update((name, " ".join(written.tag(name).splitlines())) for name in written.tags)
    board, notes = initial_board(written, game.headers)
    replay = MovetextReader(game, board, written.movetext, has_result=written.result is not None)
    replay.run()
    notes += replay.notes + settle_result(written, game.headers)
    if outside := written.outside:
        words = quoted(" ".join(token.text for token in outside))
        notes.append((outside[0].line, f"skipped text outside the game: {words}"))
    return game, notes


def initial_board(
    written: GameTokens, headers: chess.pgn.Headers
) -> tuple[chess.Board, list[tuple[int, str]]]:
    """Return the first position, and leave `headers` such that python-chess finds the same."""
    for name in ("Variant", "FEN"):
        if value := headers.get(name, "").strip("?; \t"):
            headers[name] = value
        else:
            headers.pop(name, None)
    if (variant := headers.get("Variant", "standard")).lower() not in STANDARD:
        raise PgnFault(
            written.tags["Variant"].line,
            f"only standard chess is supported, not {quoted(variant)}: choose another game,"
            " or remove the Variant tag if it is wrong",
        )
    if "FEN" not in headers:
        return chess.Board(), []
    line = written.tags["FEN"].line
    try:
        board, notes = read_fen(headers["FEN"])
        require_possible_check(board)
    except PositionError as error:
        raise PgnFault(line, str(error)) from None
    headers.update(FEN=board.fen(en_passant="fen"), SetUp="1")
    return board, [(line, note) for note in notes]


def settle_result(written: GameTokens, headers: chess.pgn.Headers) -> list[tuple[int, str]]:
    """Reconcile the Result tag with the end of the moves, and return notes on that.

    A tag that says more than PGN's results can, such as a forfeit, stays as written.
    """
    if is_standard_result(headers["Result"]):
        headers["Result"] = standard_result(headers["Result"])
    tagged = headers["Result"]
    if written.result is None:
        if points(tagged) is None or not written.movetext:
            return []
        return [(written.movetext[-1].line, "the moves end without a result: is the game cut off?")]
    final = written.result.text
    final = standard_result(final) if is_standard_result(final) else final
    if tagged == "*" or (points(tagged) is None and points(final)):
        headers["Result"] = final
    elif final != "*" and standard_result(final) != standard_result(tagged):
        return [(written.result.line, f"the moves end with {final}; kept the tag's {tagged}")]
    return []


class PgnExporter(chess.pgn.StringExporter):
    """Writes a game as PGN, ending the moves with one of PGN's standard results.

    Other programs would take a result such as `0-0` for castling.
    """

    def visit_result(self, result: str) -> None:
        super().visit_result(standard_result(result))


def write_pgn(game: chess.pgn.Game) -> str:
    return game.accept(PgnExporter()) + "\n\n"


def read_record_again(record: GameRecord) -> chess.pgn.Game | None:
    """Return a new copy of a record's game, which can be changed without changing the record."""
    return next(games_in(text_lines(record.text))).game
