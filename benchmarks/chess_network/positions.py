"""Quiet positions from the search's games against itself, labelled with Stockfish's scores.

A call to Stockfish costs far more than the evaluation of a position, so each call scores several
moves, one ply deep. Each line then runs through the captures that follow, and ends in a quiet
position whose score it has. Most of those moves are random, as most moves that a search tries are.
The games are very fast and few positions are taken from each, as a network learns a game by heart.
They stay on the kernel's board, since python-chess would take longer than the search.
"""

import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from random import Random
from tempfile import TemporaryFile
from typing import NamedTuple

import chess
import click
import numpy as np

from benchmarks.chess_openings import from_line
from chess_expert.search.alpha_beta import AlphaBeta
from chess_expert.search.board import Board
from chess_expert.search.constants import Side, Value
from chess_expert.search.conversion import arrange, decode, encode, kernel_board
from chess_expert.search.exchange import static_exchange
from chess_expert.search.move_generation import MoveGenerator
from chess_expert.search.root_search import new_searcher
from chess_expert.search.transposition import TranspositionTable

GAMES = 4000  # in a batch
NODES = 25  # after which the search starts no further depth
RANDOM_PLIES = (2, 9)  # that open a game
TABLE_SHARE = 0.7  # of the games, which open with a line from the table if there is one
ENDING_SHARE = 0.15  # of the games, which start from a few random men, as few games get that far
ENDING_MEN = "PPPPPPNBRRQ"  # from which each side draws up to three
LOPSIDED = 200  # centipawns after the opening, at which another is drawn
WON, WON_PLIES = 450, 6  # a game ends once a side has led by so much for so long
PLAYED_OUT = 0.15  # the share of games that go on even then
MAX_CLOCK, MAX_PLIES = 20, 240  # plies without progress, and in all, at which a game ends
LABELLED = 0.4  # the share of level positions that Stockfish is shown; it halves at LOPSIDED
TRIED, LINES = 7, 4  # moves that it tries in each, and the best of them that are kept
LOOSE = 150  # centipawns that a capture may win in a position that counts as quiet

# The men are four bitboards: Black's, and one for each bit of their kinds. The score is White's.
POSITION = np.dtype([("men", "<u8", 4), ("black_to_move", "?"), ("score", "<i2")])
LINE = re.compile(r"score cp (-?\d+) nodes .* pv (.*)")
LETTERS = bytes.maketrans(bytes(range(15)), b"1PNBRQK--pnbrqk")  # of a FEN, by piece


@dataclass(frozen=True)
class Setting:
    """What all batches share. `openings` has the place and the moves of each line of a table."""

    stockfish: str
    openings: Sequence[tuple[str, str]]


class Placement(NamedTuple):
    """A position, as `Board.arrange` takes it."""

    kinds: list[int]
    black: int
    side: int
    rights: int
    en_passant: int
    clock: int = 0

    @classmethod
    def of(cls, board: Board) -> "Placement":
        pieces = board.pieces
        kinds = [white | black for white, black in zip(pieces[1:7], pieces[9:15], strict=True)]
        return cls(kinds, pieces[Side.BLACK], board.side, board.rights, board.en_passant)

    def men(self) -> tuple[int, int, int, int]:
        pawns, knights, bishops, rooks, queens, kings = self.kinds
        return (
            self.black,
            pawns | bishops | queens,
            knights | bishops | kings,
            rooks | queens | kings,
        )


def batch(setting: Setting, seed: str) -> bytes:
    """Play and label a batch of games, and return the content of its file."""
    random = Random(seed)
    searcher = new_searcher(TranspositionTable(1), None, None)
    board = searcher.board
    searcher.node_limit = 1 << 62
    starts, commands = [], []
    for _ in range(GAMES):
        for moves in play(random, searcher, setting.openings):
            starts.append(Placement.of(board))
            names = " ".join(map(name_of, sorted(moves)))
            commands.append(f"position fen {fen_of(board)}\ngo depth 1 searchmoves {names}\n")
    generator = MoveGenerator(board)
    rows = []
    for start, answer in zip(starts, ask(setting.stockfish, commands), strict=True):
        for score, line in LINE.findall(answer):
            board.arrange(*start)
            for name in line.split():
                board.make(move_named(name))
            if is_quiet(board, generator):
                for_white = -int(score) if start.side else int(score)
                rows.append((Placement.of(board).men(), board.side, for_white))
    content = BytesIO()
    np.savez(content, positions=np.array(rows, POSITION))
    return content.getvalue()


def best_move(searcher: AlphaBeta, moves: list[int]) -> tuple[int, int]:
    """Return a move and its score, after a far shorter search than `Search` is made for."""
    searcher.nodes = 0
    searcher.table.next_age()
    for depth in range(1, 7):
        score, line = searcher.search_root(moves, depth, -Value.INFINITE, Value.INFINITE)
        moves.insert(0, moves.pop(moves.index(line[0])))
        if searcher.nodes >= NODES:
            break
    return moves[0], score


def open_game(random: Random, searcher: AlphaBeta, table: Sequence[tuple[str, str]]) -> None:
    """Set the searcher's board to a position that is not yet decided."""
    while True:
        line, plies = ("the start", ""), random.randint(*RANDOM_PLIES)
        if table and random.random() < TABLE_SHARE:
            line, plies = random.choice(table), random.randint(1, 2)
        searcher.board.arrange(*after_line(*line))
        while (moves := searcher.ordered_moves()) and plies:
            searcher.board.make(random.choice(moves))
            plies -= 1
        if moves and abs(best_move(searcher, moves)[1]) < LOPSIDED:
            return


def random_ending(random: Random) -> chess.Board:
    while True:
        white, black = ("".join(random.choices(ENDING_MEN, k=random.randint(1, 3))) for _ in "wb")
        men, board = f"Kk{white}{black.lower()}", chess.Board(None)
        for square, letter in zip(random.sample(chess.SQUARES, len(men)), men, strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if board.is_valid():
            return board


def play(
    random: Random, searcher: AlphaBeta, table: Sequence[tuple[str, str]]
) -> Iterator[set[int]]:
    """Play a game on the searcher's board. At some positions, yield the moves to be scored."""
    board, scores = searcher.board, []
    if is_ending := random.random() < ENDING_SHARE:
        arrange(board, random_ending(random))
    else:
        open_game(random, searcher, table)
    decisive = Value.WON_BOUND if is_ending or random.random() < PLAYED_OUT else WON
    while board.clock < MAX_CLOCK and len(scores) < MAX_PLIES and not board.lacks_material():
        if board.key in board.earlier_keys() or not (moves := searcher.ordered_moves()):
            return
        move, score = best_move(searcher, moves)
        scores.append(-score if board.side else score)
        if abs(score) >= decisive and min(x * scores[-1] for x in scores[-WON_PLIES:]) >= WON**2:
            return
        if random.random() < LABELLED * LOPSIDED / (LOPSIDED + abs(score)):
            yield {move, *random.sample(moves[1:], min(len(moves), TRIED) - 1)}
        board.make(move)
        if not board.clock:  # the board keeps only so many earlier positions
            board.arrange(*Placement.of(board))


def ask(stockfish: str, searches: Sequence[str]) -> list[str]:
    """Return what Stockfish prints for each search. It ends one before it starts another."""
    options = f"setoption name Hash value 1\nsetoption name MultiPV value {LINES}\n"
    commands = "".join([options, *searches, "ucinewgame\nquit\n"])  # that waits for the last
    with TemporaryFile("w+") as output:  # a pipe would wake this process for every line
        run = subprocess.run([stockfish], input=commands, stdout=output, text=True)
        output.seek(0)
        answers = output.read().split("bestmove")[:-1]
    if len(answers) != len(searches):
        raise click.ClickException(f"{stockfish} stopped early, with status {run.returncode}")
    return answers


def is_quiet(board: Board, generator: MoveGenerator) -> bool:
    """Stockfish's table may cut a line short, with a piece still to be taken."""
    captures = filter(board.victim, generator.legal_moves())
    return not board.checkers() and all(static_exchange(board, move) <= LOOSE for move in captures)


def fen_of(board: Board) -> str:
    """Return a FEN in which each empty square is a 1 of its own, which Stockfish accepts."""
    letters = bytes(board.squares).translate(LETTERS).decode()
    ranks = "/".join([letters[start : start + 8] for start in range(56, -1, -8)])
    rights = "".join([letter for bit, letter in enumerate("KQkq") if board.rights >> bit & 1])
    en_passant = chess.square_name(board.en_passant) if board.en_passant else "-"
    return f"{ranks} {'b' if board.side else 'w'} {rights or '-'} {en_passant} 0 1"


@cache
def after_line(place: str, moves: str) -> Placement:
    return Placement.of(kernel_board(from_line(place, moves)))


@cache
def name_of(move: int) -> str:
    return decode(move).uci()


@cache
def move_named(name: str) -> int:
    return encode(chess.Move.from_uci(name))
