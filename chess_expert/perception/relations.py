"""The rows of each board predicate, with the mode line and the sentence that document it."""

from collections.abc import Callable, Iterator

import chess
from chess import SQUARE_NAMES, scan_forward

from chess_expert.perception.scene import KINDS, SIDES, SQUARES, Relation, Row, Scene
from chess_expert.search import EXCHANGE_VALUES


def turn(scene: Scene) -> Iterator[Row]:
    yield (SIDES[scene.board.turn],)


def move_number(scene: Scene) -> Iterator[Row]:
    yield (scene.board.fullmove_number,)


def played(scene: Scene) -> Iterator[Row]:
    for ago, move in enumerate(reversed(scene.past), 1):
        yield ago, move.uci(), SQUARE_NAMES[move.from_square], SQUARE_NAMES[move.to_square]


def stands(scene: Scene) -> Iterator[Row]:
    for square in scan_forward(scene.board.occupied):
        yield (scene.piece(square),)


def controls(scene: Scene) -> Iterator[Row]:
    for origin in scan_forward(scene.board.occupied):
        for target in scan_forward(scene.board.attacks_mask(origin)):
            yield scene.piece(origin), SQUARE_NAMES[target]


def contacts(board: chess.Board, *, hostile: bool) -> Iterator[tuple[chess.Square, chess.Square]]:
    """Yield the square of each piece with that of each enemy, or each friend, in its reach."""
    for colour in chess.COLORS:
        for origin in scan_forward(board.occupied_co[colour]):
            if targets := board.attacks_mask(origin) & board.occupied_co[colour ^ hostile]:
                for target in scan_forward(targets):
                    yield origin, target


def attacks(scene: Scene) -> Iterator[Row]:
    for origin, target in contacts(scene.board, hostile=True):
        yield scene.piece(origin), scene.piece(target)


def guards(scene: Scene) -> Iterator[Row]:
    for origin, target in contacts(scene.board, hostile=False):
        yield scene.piece(origin), scene.piece(target)


def lined_up(scene: Scene) -> Iterator[Row]:
    board = scene.board
    for origin in scan_forward(board.bishops | board.rooks | board.queens):
        for front in scan_forward(board.attacks_mask(origin) & board.occupied):
            for back in scan_forward(chess.ray(origin, front) & board.occupied):
                if chess.between(origin, back) & board.occupied == chess.BB_SQUARES[front]:
                    yield scene.piece(origin), scene.piece(front), scene.piece(back)


def stake(scene: Scene) -> Iterator[Row]:
    board = scene.board
    for origin, target in contacts(board, hostile=True):
        colour = bool(board.occupied_co[chess.WHITE] >> origin & 1)
        if (board.pin_mask(colour, origin) | board.kings) >> target & 1:
            gain = scene.calculator.static_exchange(board, origin, target)
            yield scene.piece(origin), scene.piece(target), gain


def in_check(scene: Scene) -> Iterator[Row]:
    if scene.board.is_check():
        yield ()


def checkmate(scene: Scene) -> Iterator[Row]:
    if scene.board.is_check() and not scene.moves:
        yield ()


def stalemate(scene: Scene) -> Iterator[Row]:
    if not scene.board.is_check() and not scene.moves:
        yield ()


def moves(scene: Scene) -> Iterator[Row]:
    for name, move in scene.moves.items():
        yield name, scene.piece(move.from_square).args[1], name[:2], name[2:4]


def captures(scene: Scene) -> Iterator[Row]:
    board = scene.board
    for move in scene.calculator.captures(board):
        passed = move.to_square ^ 8  # where a pawn that is taken en passant stands
        yield move.uci(), scene.piece(passed if board.is_en_passant(move) else move.to_square)


def checks(scene: Scene) -> Iterator[Row]:
    for name, move in scene.moves.items():
        if scene.calculator.gives_check(scene.board, move):
            yield (name,)


def promotes(scene: Scene) -> Iterator[Row]:
    for name, move in scene.moves.items():
        if move.promotion:
            yield name, KINDS[move.promotion]


def castles(scene: Scene) -> Iterator[Row]:
    for move in scene.board.generate_castling_moves():
        yield move.uci(), "kingside" if move.to_square > move.from_square else "queenside"


def exchange(scene: Scene) -> Iterator[Row]:
    for name in scene.moves:
        yield from exchange_of(scene, name)


def stands_on(scene: Scene, name: str) -> Iterator[Row]:
    if name in SQUARES and scene.board.occupied >> SQUARES[name] & 1:
        yield (scene.piece(SQUARES[name]),)


def exchange_of(scene: Scene, name: str) -> Iterator[Row]:
    if move := scene.moves.get(name):
        yield name, scene.calculator.exchange(scene.board, move)


# Rules look at many positions for one square or one move, which needs no whole relation.
SHORT_CUTS: dict[Relation, Callable[[Scene, str], Iterator[Row]]] = {
    stands: stands_on,
    exchange: exchange_of,
}

# What holds of a position, which is each predicate's first argument.
RELATIONS: dict[Relation, tuple[str, str]] = {
    turn: ("?Side", "It is Side's move"),
    move_number: ("?Number", "It is move Number"),
    played: ("?Ago, ?Move, ?From, ?To", "Move went from From to To, Ago plies ago"),
    stands: ("?Piece", "Piece is on the board"),
    controls: ("?Piece, ?Square", "Piece bears on Square"),
    attacks: ("?Attacker, ?Target", "Attacker attacks Target"),
    guards: ("?Guard, ?Piece", "Guard guards Piece"),
    lined_up: ("?Slider, ?Front, ?Back", "Only Front stands between Slider and Back"),
    stake: ("?Attacker, ?Target, ?Gain", "Attacker would win Gain by taking Target"),
    in_check: ("", "The side to move is in check"),
    checkmate: ("", "The side to move is checkmated"),
    stalemate: ("", "The side to move is stalemated"),
    moves: ("?Move, ?Kind, ?From, ?To", "Move takes a Kind from From to To"),
    captures: ("?Move, ?Victim", "Move captures Victim"),
    checks: ("?Move", "Move gives check"),
    promotes: ("?Move, ?Kind", "Move promotes a pawn to a Kind"),
    castles: ("?Move, ?Wing", "Move castles Wing"),
    exchange: ("?Move, ?Gain", "Move wins Gain once the captures on its square are over"),
}

# What holds in every position.
CONSTANTS: dict[str, tuple[str, str, list[Row]]] = {
    "file": ("?Square, ?File", "Square is on file File", [(s, s[0]) for s in SQUARE_NAMES]),
    "rank": ("?Square, ?Rank", "Square is on rank Rank", [(s, int(s[1])) for s in SQUARE_NAMES]),
    "worth": (
        "?Kind, ?Centipawns",
        "A Kind is worth Centipawns in an exchange",
        [(name, EXCHANGE_VALUES[kind]) for kind, name in KINDS.items()],
    ),
}
