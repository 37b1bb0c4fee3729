"""Write advice as an HTML page that needs no other file."""

import chess
import chess.svg
from chess.pgn import Arrow
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from chess_expert.advice.move_wording import MOST_PLIES
from chess_expert.advice.results import Assessment
from chess_expert.advice.views.paragraphs import captions, critique, sections


def templates(package: str) -> Environment:
    return Environment(
        loader=ChoiceLoader(  # the second has the frame that all of Hornbook's pages share
            [PackageLoader(package), PackageLoader("inference", "explain/views/templates")]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def as_page(advice: Assessment) -> str:
    board, marks = chess.Board(advice.fen), arrows(advice)
    picture = chess.svg.board(
        board,
        orientation=board.turn,
        check=board.king(board.turn) if board.is_check() else None,
        arrows=[
            Arrow(move.from_square, move.to_square, color=colour)
            for colour, (move, _) in reversed(marks.items())
        ],
    )
    return (
        templates("chess_expert.advice.views")
        .get_template("advice.html")
        .render(
            advice=advice,
            sections=list(sections(advice)),
            picture=picture,
            captions=captions(advice),
            legend={colour: words for colour, (_, words) in marks.items()},
            line=whole_line(advice),
        )
    )


def whole_line(advice: Assessment) -> str:
    """Return the best move's line, unless it is only the move or plays out a known result."""
    moves = advice.best.line if advice.best else ()
    is_worth_showing = len(moves) > 1 and (advice.outcome is None or len(moves) <= MOST_PLIES)
    return chess.Board(advice.fen).variation_san(moves) if is_worth_showing else ""


def arrows(advice: Assessment) -> dict[str, tuple[chess.Move, str]]:
    """Return for each colour its move, and what the legend calls it."""
    best, threat, asked = advice.best, advice.threat, advice.asked
    marks = {"green": (best.move, f"play {best.san}")} if best else {}
    if threat:
        marks["red"] = threat.move, f"the threat, {threat.san}"
    if asked and best and asked.move != best.move:
        marks["blue"] = asked.move, f"asked about, {asked.san}"
        if (reply := critique(advice).reply) and not (threat and reply == threat.move):
            marks["yellow"] = reply, "the reply to it"
    return marks
