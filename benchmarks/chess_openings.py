"""Varied positions from which to start the games of a match."""

import csv
from pathlib import Path
from random import Random

import chess
import click

TABLE_PLIES = range(6, 13)  # long enough to differ, and short enough to leave a game
RANDOM_PLIES = 6


def openings(table: Path | None, count: int, seed: int) -> list[chess.Board]:
    """Return `count` different positions with equal material, out of `table` or by random moves."""
    random = Random(seed)
    found: dict[str, chess.Board] = {}
    lines = lines_of(table) if table else []
    random.shuffle(lines)
    while len(found) < count:
        if table and not lines:
            raise click.ClickException(f"{table} has {len(found)} usable openings, not {count}")
        board = from_line(*lines.pop()) if table else at_random(random)
        if board.ply() in TABLE_PLIES and is_level(board):
            found.setdefault(board.epd(), board)
    return list(found.values())


def lines_of(table: Path) -> list[tuple[str, str]]:
    """Return the place and the moves of each row."""
    with table.open(newline="", encoding="utf-8-sig", errors="replace") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="")
        if "pgn" not in (rows.fieldnames or ()):
            raise click.ClickException(f"{table} needs tabs between columns, and one named pgn")
        return [(f"{table}:{rows.line_num}", row["pgn"]) for row in rows if row["pgn"].strip()]


def from_line(place: str, moves: str) -> chess.Board:
    board = chess.Board()
    try:
        for word in moves.split():
            if san := word.rpartition(".")[2]:
                board.push_san(san)
    except ValueError as error:
        raise click.ClickException(f"{place}: {error}") from None
    return board


def at_random(random: Random) -> chess.Board:
    board = chess.Board()
    while board.ply() < RANDOM_PLIES and not board.is_game_over():
        board.push(random.choice(sorted(board.legal_moves, key=chess.Move.uci)))
    return board


def is_level(board: chess.Board) -> bool:
    white, black = (board.occupied_co[colour].bit_count() for colour in (chess.WHITE, chess.BLACK))
    return white == black and not board.is_game_over()
