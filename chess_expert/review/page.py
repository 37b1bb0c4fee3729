"""Reviews as one page that needs no other file. Each game is a block of data for its script."""

import re
from collections.abc import Sequence

import chess
import chess.pgn
import chess.svg

from chess_expert.reading import Record
from chess_expert.review.findings import Finding, Judgement, Review
from chess_expert.review.summary import Summary
from chess_expert.views.page import templates
from chess_expert.wording import reached

GAMES = "<!-- games -->"
KEPT = ("score", "chance", "lost", "mark", "book", "cautions")  # of a judgement, as they are
COMMAND = re.compile(r"\[%[^\]]*\]")  # such as a clock, inside a comment
CLOCK = re.compile(r"\[%clk\s+([\d:.]+)\]")


class Page:
    def __init__(self) -> None:
        self._templates = templates("chess_expert.review")
        self._title = ""

    def _frame(self, summary: Summary | None) -> list[str]:
        template = self._templates.get_template("review.html")
        pieces = "".join(chess.svg.PIECES.values())
        return template.render(title=self._title, pieces=pieces, summary=summary).split(GAMES)

    def start(self, title: str) -> str:
        self._title = title
        return self._frame(None)[0]

    def game(self, record: Record, review: Review | None) -> str:
        data: dict[str, object] = {"number": record.number, "error": str(record.error)}
        if record.game and review:
            data = {"number": record.number, **shown(record.game, review)}
        return self._templates.get_template("game.html").render(game=data) + "\n"

    def end(self, summary: Summary | None) -> str:
        return self._frame(summary)[1] + "\n"


def shown(game: chess.pgn.Game, review: Review) -> dict[str, object]:
    board = game.board()
    judged = {move["ply"]: move for move in review["moves"]}
    steps = [{"fen": board.board_fen(), "comment": comment_of(game)}]
    moves: list[dict[str, object]] = []
    for ply, node in enumerate(game.mainline(), 1):
        others = node.parent.variations[1:]
        variations = [played(board, [each.move, *each.mainline_moves()]) for each in others]
        clock = CLOCK.search(" ".join(node.comments))
        moves.append(
            played(board, [node.move])[0]
            | {"comment": comment_of(node), "clock": clock and clock[1], "variations": variations}
            | (explained(board, judged[ply]) if ply in judged else {})
        )
        board.push(node.move)
    return {"tags": dict(game.headers), "opening": review["opening"], "steps": [*steps, *moves]}


def comment_of(node: chess.pgn.GameNode) -> str:
    return COMMAND.sub("", " ".join(node.comments)).strip()


def explained(board: chess.Board, move: Judgement) -> dict[str, object]:
    """Return a judgement, with its lines as positions to step through."""
    fields: dict[str, object] = {name: value for name, value in move.items() if name in KEPT}
    fields["best"] = {"san": move["best"]["san"], "score": move["best"]["score"]}
    fields["is_best"] = move["move"] == move["best"]["move"]
    if move["missed"] or move["allowed"]:
        fields["better"] = told(board, move["best"])
        fields["missed"] = f"It misses {move['best']['san']}." in move["text"]
    if allowed := move["allowed"]:
        fields["allowed"] = told(reached(board, [chess.Move.from_uci(move["move"])]), allowed)
    return fields


def told(board: chess.Board, finding: Finding) -> dict[str, object]:
    """Split a finding's text around the line that it tells, whose moves become buttons."""
    moves, text = [chess.Move.from_uci(name) for name in finding["line"]], finding["text"]
    while moves[1:] and board.variation_san(moves) not in text:
        moves.pop()
    before, found, after = text.rpartition(board.variation_san(moves))
    return {
        "idea": finding["idea"],
        "source": finding["source"],
        "before": before if found else f"{text} ",
        "line": played(board, moves),
        "after": after if found else "",
    }


def played(start: chess.Board, moves: Sequence[chess.Move]) -> list[dict[str, object]]:
    board = start.copy(stack=False)
    steps: list[dict[str, object]] = []
    for move in moves:
        step = {"number": board.fullmove_number, "white": board.turn, "san": board.san(move)}
        board.push(move)
        steps.append({**step, "move": move.uci() if move else None, "fen": board.board_fen()})
    return steps
