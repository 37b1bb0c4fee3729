"""Play on from the end of a line by what the recognizer knows, so that it shows its result."""

from collections.abc import Sequence

import chess

from chess_expert.notation.moves import board_after
from chess_expert.search.board import Board
from chess_expert.search.constants import Value
from chess_expert.search.conversion import arrange, decode
from chess_expert.search.endings.recognizer import Recognizer
from chess_expert.search.move_generation import MoveGenerator


def finished(board: chess.Board, moves: Sequence[chess.Move]) -> tuple[chess.Move, ...]:
    """Return `moves`, and best play after them if they lead to a known ending.

    A win goes on to the mate. A draw goes on only by captures that keep it, so that it ends quiet.
    """
    kernel, line = Board(), list(moves)
    arrange(kernel, board_after(board, moves))
    recognizer, generator = Recognizer(kernel), MoveGenerator(kernel)
    while (value := recognizer.probe(0, False)) != Value.UNKNOWN and not kernel.lacks_material():
        keeping = {}
        for move in generator.legal_moves():
            if value or kernel.victim(move):
                kernel.make(move)
                reply = recognizer.probe(1, False)
                kernel.unmake(move)
                if reply != Value.UNKNOWN and (value or reply == Value.DRAW):
                    keeping[move] = -reply
        if not keeping:
            break
        best = max(keeping, key=keeping.__getitem__)
        kernel.make(best)
        line.append(decode(best))
    return tuple(line)
