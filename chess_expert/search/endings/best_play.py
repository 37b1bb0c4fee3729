"""Play on from the end of a line by what the recognizer knows, so that it shows its result."""

from dataclasses import replace

import chess

from chess_expert.notation.moves import board_after
from chess_expert.search.board import Board
from chess_expert.search.constants import Value
from chess_expert.search.conversion import arrange, decode
from chess_expert.search.endings.recognizer import Recognizer
from chess_expert.search.move_generation import MoveGenerator
from chess_expert.search.scores import Line


def played_out(board: chess.Board, line: Line) -> Line:
    """Return `line` with best play after it, if it stops at a known ending that has its value.

    A win goes on to the mate. A draw goes on only by captures that keep it, so that it ends quiet.
    """
    if line.value != Value.DRAW and abs(line.value) <= Value.WON_BOUND:
        return line
    kernel, moves = Board(), list(line.moves)
    arrange(kernel, board_after(board, moves))
    recognizer, generator = Recognizer(kernel), MoveGenerator(kernel)
    while not kernel.lacks_material():
        value = recognizer.probe(0, False)
        if value == Value.UNKNOWN or (value == Value.DRAW) != (line.value == Value.DRAW):
            break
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
        moves.append(decode(best))
    return replace(line, moves=tuple(moves))
