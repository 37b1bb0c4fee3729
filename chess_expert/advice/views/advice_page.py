"""Write advice as an HTML page that needs no other file."""

import chess

from chess_expert.advice.line_wording import MOST_PLIES
from chess_expert.advice.results import Assessment
from chess_expert.advice.views.board_data import position_data, steps_data, templates
from chess_expert.advice.views.paragraphs import Section, captions, critique, sections
from chess_expert.search.scores import Json


def as_page(advice: Assessment) -> str:
    board, marks, shown = chess.Board(advice.fen), arrows(advice), list(sections(advice))
    data = {
        "position": position_data(board),
        "flipped": board.turn == chess.BLACK,
        "arrows": [[kind, move.uci()] for kind, (move, _) in reversed(marks.items())],
        "lines": [line_data(advice, section) for section in shown],
    }
    return (
        templates("chess_expert.advice.views")
        .get_template("advice.html")
        .render(
            advice=advice,
            sections=shown,
            data=data,
            captions=captions(advice),
            legend={kind: words for kind, (_, words) in marks.items()},
        )
    )


def line_data(advice: Assessment, section: Section) -> Json | None:
    """Return the line of the move that a section is about. A threat's follows a pass."""
    board, moves = chess.Board(advice.fen), section.line
    if section.kind == "threat" and advice.threat:
        board.push(chess.Move.null())
        moves = (advice.threat.move,)
    elif section.kind == "best" and advice.best:
        moves = advice.best.line
    elif section.kind == "asked" and advice.asked and section.remarks:
        moves = advice.asked.line
    steps = steps_data(board, moves)
    is_mate = bool(steps) and str(steps[-1]["san"]).endswith("#")
    return {"steps": steps if is_mate else steps[:MOST_PLIES]} if steps else None


def arrows(advice: Assessment) -> dict[str, tuple[chess.Move, str]]:
    """Return for each kind of arrow its move, and what the legend calls it."""
    best, threat, asked = advice.best, advice.threat, advice.asked
    marks = {"better": (best.move, f"play {best.san}")} if best else {}
    if threat:
        marks["threat"] = threat.move, f"the threat, {threat.san}"
    if asked and best and asked.move != best.move:
        marks["asked"] = asked.move, f"asked about, {asked.san}"
        if (reply := critique(advice).reply) and not (threat and reply == threat.move):
            marks["reply"] = reply, "the reply to it"
    return marks
