"""Read moves as people type them, say why one is illegal, and write lines of moves."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import chess

from chess_expert.errors import PositionError, quoted
from chess_expert.notation.fen import side_name
from kb.terms import Term
from kb.writer import show

# ChessBase's figurine fonts are pasted as currency signs.
LOOK_ALIKES = str.maketrans("♔♕♖♗♘♚♛♜♝♞¢£¦¥¤×:–—‑−", "KQRBN" * 3 + "xx----", "♙♟\ufe0e\ufe0f ")
ENDING = re.compile(r"(?<=[1-8])x|e\.?p\.?|[+#!?†‡.]")
CASTLING = re.compile(r"[oO0О]-?[oO0О](-?[oO0О])?")
ALGEBRAIC = re.compile(
    r"([KQRBNkqrn]?)([a-h]?)([1-8]?)([-xX]?)([a-h][1-8])(?:[=/(]?([QRBNqrbn])\)?)?"
)
FOREIGN = re.compile(r"(Кр|[^\W\d])[a-h]?[1-8]?[-x]?[a-h][1-8]|[a-h1-8x-]+[18]=?([^\W\d])")
LANGUAGES = {  # the letters for king, queen, rook, bishop and knight
    "German": "KDTLS",
    "French": "RDTFC",
    "Spanish or Italian": "RDTAC",
    "Dutch": "KDTLP",
    "Polish": "KHWGS",
    "Czech": "KDVSJ",
    "Russian": ("Кр", "Ф", "Л", "С", "К"),
}
NUMBERED = re.compile(r"\A[0-9]+ ?[.…]+")


class MoveParts(NamedTuple):
    """The parts of a move in algebraic or UCI notation. A part that is left out is empty."""

    piece: str
    file: str
    rank: str
    link: str
    target: str
    promotion: str

    @property
    def kind(self) -> chess.PieceType | None:
        """What moves, or None if only its square is given."""
        if self.piece or not (self.file and self.rank):
            return chess.PIECE_SYMBOLS.index(self.piece or "p")
        return None


def read_move(board: chess.Board, text: str) -> chess.Move:
    """Return the legal move that `text` names."""
    move = find_move(board, NUMBERED.sub("", text.strip()).strip())
    if takes_nothing(board, text, move):
        raise PositionError(f"{text.strip()} takes nothing: did you mean {board.san(move)}?")
    return move


def find_move(board: chess.Board, text: str) -> chess.Move:
    """Return the legal move that fits `text`, even if it claims a capture and is none."""
    if castling := CASTLING.fullmatch(normalized(text)):
        return castle(board, text, long=bool(castling[1]))
    readings = parse_move(text)
    if not readings:
        raise PositionError(f"{quoted(text)} is not a move: {notation_hint(text)}")
    if len(readings) > 1:
        # A small b is the pawn, as the standard has it, wherever a pawn could be meant.
        possible = [each for each in readings if matching_moves(board, each, legal=False)]
        readings = (possible if text.isupper() else possible[:1]) or readings[:1]
    moves = [
        move
        for each in readings
        for move in matching_moves(board, each)
        if each.promotion == (chess.piece_symbol(move.promotion) if move.promotion else "")
    ]
    if len(moves) > 1:
        options = " or ".join(sorted(map(board.san, moves)))
        raise PositionError(f"{text} is ambiguous: write {options}")
    if not moves:
        raise PositionError(f"{text} is illegal: {why_illegal(board, readings[0])}")
    return moves[0]


def looks_like_move(text: str) -> bool:
    bare = normalized(text)
    return bool(parse_move(text) or CASTLING.fullmatch(bare) or FOREIGN.fullmatch(bare))


def takes_nothing(board: chess.Board, text: str, move: chess.Move) -> bool:
    return "x" in normalized(text).lower() and not board.is_capture(move)


def normalized(text: str) -> str:
    """Return a move in English letters, without the marks that follow it."""
    bare = text.translate(LOOK_ALIKES)
    for mark in reversed(list(ENDING.finditer(bare))):
        if mark.end() == len(bare):
            bare = bare[: mark.start()]
    return bare


def parse_move(text: str) -> list[MoveParts]:
    """Return the ways to take `text`: two where its b may be a file or a bishop."""
    bare = normalized(text)
    # A capital is a file only among capitals, since `Cxd4` and `Dxe5` are pieces abroad.
    forms = [bare.lower() if bare.isupper() else bare]
    if re.match(r"b[a-hxX-]", forms[0]):
        forms.append("B" + forms[0][1:])
    found = [
        MoveParts(*(part.lower() for part in parts.groups("")))
        for parts in map(ALGEBRAIC.fullmatch, forms)
        if parts
    ]
    return [each for each in found if each.piece or each.rank or each.file != each.target[0]]


def notation_hint(text: str) -> str:
    """Say how to write a move, given text that is none."""
    if foreign := FOREIGN.fullmatch(normalized(text)):
        letter = (foreign[1] or foreign[2]).capitalize()
        for language, letters in LANGUAGES.items():
            if letter in letters and letter not in "KR":
                kind = ("king", "queen", "rook", "bishop", "knight")[letters.index(letter)]
                return f"{letter} is a {kind} in {language}, but here pieces are K, Q, R, B and N"
        return "pieces are K, Q, R, B and N"
    if re.fullmatch(r"[PNBRQK]\w{0,2}(-[KQ]?[RNBKQ][1-8]|x[KQ]?[PNBRQ])", normalized(text)):
        return "descriptive notation is not read; write moves like e4 or Nf3"
    return "write moves like e4, Nf3 or g1f3"


def matching_moves(
    board: chess.Board, spelling: MoveParts, *, legal: bool = True
) -> list[chess.Move]:
    """Return the moves that fit, whatever they promote to."""
    origins = chess.BB_ALL
    if spelling.kind:
        origins = board.pieces_mask(spelling.kind, board.turn)
    if spelling.file or not spelling.piece:
        origins &= chess.BB_FILES[chess.parse_file(spelling.file or spelling.target[0])]
    if spelling.rank:
        origins &= chess.BB_RANKS[chess.parse_rank(spelling.rank)]
    target = chess.parse_square(spelling.target)
    generate = board.generate_legal_moves if legal else board.generate_pseudo_legal_moves
    moves = [move for move in generate(origins, 1 << target) if not board.is_castling(move)]
    if spelling.file and spelling.rank:  # castling, by the king's square or the rook's
        moves += [
            move
            for move in board.generate_castling_moves(origins)
            if spelling.target in (board.uci(move)[2:], board.uci(move, chess960=True)[2:])
        ]
    return moves


def castle(board: chess.Board, text: str, *, long: bool) -> chess.Move:
    """Return the castling move, or raise an error that says why it is illegal."""
    for move in board.generate_castling_moves():
        if board.is_queenside_castling(move) == long:
            return move
    has_right = board.has_queenside_castling_rights if long else board.has_kingside_castling_rights
    home = chess.BB_RANK_1 if board.turn == chess.WHITE else chess.BB_RANK_8
    between = chess.BB_FILE_F | chess.BB_FILE_G
    if long:
        between = chess.BB_FILE_B | chess.BB_FILE_C | chess.BB_FILE_D
    if not has_right(board.turn):
        cause = "once the king or that rook has moved"
    elif board.is_check():
        cause = "out of check"
    elif board.occupied & between & home:
        cause = "with a piece in the way"
    else:
        cause = "through or into check"
    raise PositionError(f"{text} is illegal: {side_name(board.turn)} cannot castle {cause}")


def why_illegal(board: chess.Board, spelling: MoveParts) -> str:
    """Say why a well-formed move cannot be played."""
    side = side_name(board.turn)
    if not any(board.legal_moves):
        return "the game is over"
    if moves := matching_moves(board, spelling):
        if moves[0].promotion:
            return f"say what the pawn becomes, as in {board.san(moves[0])}"
        return "only a pawn on the last rank promotes"
    if moves := matching_moves(board, spelling, legal=False):
        origin = moves[0].from_square
        if board.is_pinned(board.turn, origin):
            pinned = f"the {name_at(board, origin)} on {chess.square_name(origin)} is pinned"
            return f"{pinned}, so {side}'s king would be in check"
        if board.is_check() and origin != board.king(board.turn):
            return f"{side} is in check, and this does not stop it"
        return f"{side}'s king would be in check"
    if spelling.kind is None:
        start = spelling.file + spelling.rank
        if board.color_at(chess.parse_square(start)) != board.turn:
            return f"{side} has no piece on {start}"
        piece = name_at(board, chess.parse_square(start))
        return f"the {piece} on {start} cannot move to {spelling.target}"
    piece = f"{side.lower()} {chess.piece_name(spelling.kind)}"
    if spelling.file and spelling.rank:
        piece += f" on {spelling.file}{spelling.rank}"
    elif spelling.file or spelling.rank:
        piece += f" on the {spelling.file}-file" if spelling.file else f" on rank {spelling.rank}"
    target = chess.parse_square(spelling.target)
    own = board.color_at(target) == board.turn
    blocked = f", where {side}'s own {name_at(board, target)} stands" if own else ""
    return f"no {piece} can move to {spelling.target}{blocked}"


def name_at(board: chess.Board, square: chess.Square) -> str:
    return chess.piece_name(board.piece_type_at(square) or chess.PAWN)


def legal_line(start: chess.Board, names: Sequence[Term]) -> list[chess.Move]:
    """Return the moves that a rule names, `pass` among them, or none if they cannot be played."""
    board = start.copy(stack=False)
    try:
        return [board.push_uci("0000" if name == "pass" else show(name)) for name in names]
    except ValueError:
        return []


def board_after(start: chess.Board, moves: Sequence[chess.Move]) -> chess.Board:
    """Return a new board with `moves` played, and without the game before them."""
    board = start.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def line_notation(board: chess.Board, moves: Sequence[chess.Move]) -> str:
    """Write moves in algebraic notation, with numbers unless there is one move or a pass."""
    if len(moves) > 1 and all(moves):
        return board.variation_san(moves)
    return ", ".join(
        board_after(board, moves[:n]).san(move) for n, move in enumerate(moves) if move
    )
