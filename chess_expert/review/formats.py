"""Write many reviews as one file of PGN, JSON Lines or HTML, a game at a time."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import chess
import chess.pgn
import chess.svg

from chess_expert.advice import views
from chess_expert.errors import check_type
from chess_expert.notation.moves import board_after
from chess_expert.review.games import GameReview, each_review
from chess_expert.review.move_review import Finding, MoveReview
from chess_expert.review.summary import PlayerSummary
from kb.errors import UsageError

REVIEW_FORMATS = ("pgn", "json", "html")
GAMES = "<!-- games -->"
KEPT = ("score", "chance", "lost", "mark", "book", "cautions")  # of a move's JSON, as they are
COMMAND = re.compile(r"\[%[^\]]*\]")  # such as a clock, inside a comment
CLOCK = re.compile(r"\[%clk\s+([\d:.]+)\]")


def format_reviews(
    reviews: GameReview | Iterable[GameReview],
    form: str = "pgn",
    *,
    title: str = "Games",
    summary: PlayerSummary | str | None = None,
) -> Iterator[str]:
    """Yield the pieces of a file in `form`, so that only one game at a time is held in memory.

    Each game is added to the `summary`, which ends JSON and is the foot of a page. A player's
    name stands for a new summary.
    """
    if form not in REVIEW_FORMATS:
        raise UsageError(f"the format is one of {', '.join(REVIEW_FORMATS)}, not {form!r:.60}")
    check_type("title", title, str, "text")
    check_type("summary", summary, PlayerSummary | str | None, "a PlayerSummary or a name")
    if isinstance(summary, str):
        summary = PlayerSummary(summary)
    reviews = counted_in(each_review(reviews), summary)
    if form == "pgn":
        return (review.to_pgn() for review in reviews)
    return json_lines(reviews, summary) if form == "json" else page(reviews, title, summary)


def counted_in(
    reviews: Iterable[GameReview], summary: PlayerSummary | None
) -> Iterator[GameReview]:
    for review in reviews:
        if summary:
            summary.add(review)
        yield review


def json_lines(reviews: Iterable[GameReview], summary: PlayerSummary | None) -> Iterator[str]:
    for review in reviews:
        yield json.dumps(review.to_json()) + "\n"
    if summary:
        yield json.dumps(summary.to_json()) + "\n"


def page(reviews: Iterable[GameReview], title: str, summary: PlayerSummary | None) -> Iterator[str]:
    """Yield a page that needs no other file. Each game is a block of data for its script."""
    templates = views.templates("chess_expert.review")
    pieces = "".join(chess.svg.PIECES.values())
    frame = partial(templates.get_template("review.html").render, title=title, pieces=pieces)
    yield frame(summary=None).split(GAMES)[0]
    for review in reviews:
        data = game_data(review.game, review) if review.game else {"error": str(review.error)}
        block = templates.get_template("game.html").render(game={"number": review.number, **data})
        yield block + "\n"
    yield frame(summary=summary).split(GAMES)[1] + "\n"


def game_data(game: chess.pgn.Game, review: GameReview) -> dict[str, object]:
    """Return what the page's script needs of a game: each position, comment and review."""
    board = game.board()
    judged = {move.ply: move for move in review.moves}
    steps = [{"fen": board.board_fen(), "comment": comment_of(game)}]
    moves: list[dict[str, object]] = []
    for ply, node in enumerate(game.mainline(), 1):
        others = node.parent.variations[1:]
        variations = [line_data(board, [each.move, *each.mainline_moves()]) for each in others]
        clock = CLOCK.search(" ".join(node.comments))
        moves.append(
            line_data(board, [node.move])[0]
            | {"comment": comment_of(node), "clock": clock and clock[1], "variations": variations}
            | (review_data(board, judged[ply]) if ply in judged else {})
        )
        board.push(node.move)
    opening = review.to_json()["opening"]
    return {"tags": dict(game.headers), "opening": opening, "steps": [*steps, *moves]}


def comment_of(node: chess.pgn.GameNode) -> str:
    return COMMAND.sub("", " ".join(node.comments)).strip()


def review_data(board: chess.Board, move: MoveReview) -> dict[str, object]:
    """Return a move's review, with its lines as positions to step through."""
    fields: dict[str, object] = {
        name: value for name, value in move.to_json().items() if name in KEPT
    }
    fields["best"] = {"san": move.best.san, "score": move.best.to_json()["score"]}
    fields["is_best"] = move.move == move.best.move
    if move.missed or move.allowed:
        fields["better"] = finding_data(board, move.best)
        fields["missed"] = f"It misses {move.best.san}." in move.text
    if allowed := move.allowed:
        fields["allowed"] = finding_data(
            board_after(board, [chess.Move.from_uci(move.move)]), allowed
        )
    return fields


def finding_data(board: chess.Board, finding: Finding) -> dict[str, object]:
    """Split a finding's text around the line that it tells, whose moves become buttons."""
    moves, text = [chess.Move.from_uci(name) for name in finding.line], finding.text
    while moves[1:] and board.variation_san(moves) not in text:
        moves.pop()
    before, found, after = text.rpartition(board.variation_san(moves))
    return {
        "idea": finding.idea,
        "source": finding.source,
        "before": before if found else f"{text} ",
        "line": line_data(board, moves),
        "after": after if found else "",
    }


def line_data(start: chess.Board, moves: Sequence[chess.Move]) -> list[dict[str, object]]:
    board = start.copy(stack=False)
    steps: list[dict[str, object]] = []
    for move in moves:
        step = {"number": board.fullmove_number, "white": board.turn, "san": board.san(move)}
        board.push(move)
        steps.append({**step, "move": move.uci() if move else None, "fen": board.board_fen()})
    return steps
