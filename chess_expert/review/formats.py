"""Write many reviews as one file of PGN, JSON Lines or HTML, a game at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial

import chess
import chess.pgn

from chess_expert.advice import views
from chess_expert.errors import check_type
from chess_expert.notation.moves import board_after
from chess_expert.review.annotation import nag_of
from chess_expert.review.games import GameReview, each_review
from chess_expert.review.move_review import Finding, MoveReview
from chess_expert.review.story import chance_after, chance_before
from chess_expert.review.summary import PlayerSummary
from chess_expert.search.scores import Json
from kb.errors import UsageError

REVIEW_FORMATS = ("pgn", "json", "html")
GAMES = "<!-- games -->"
KEPT = ("score", "chance", "lost", "mark", "praise", "book", "text")  # of a move's JSON
GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}  # by their numbers in PGN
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
    frame = partial(templates.get_template("review.html").render, title=title)
    yield frame(summary=None).split(GAMES)[0]
    for review in reviews:
        data = game_data(review.game, review) if review.game else {"error": str(review.error)}
        block = templates.get_template("game.html").render(game={"number": review.number, **data})
        yield block + "\n"
    yield frame(summary=summary).split(GAMES)[1] + "\n"


def game_data(game: chess.pgn.Game, review: GameReview) -> Json:
    """Return what the page's script needs of a game: each position, comment and review."""
    board = game.board()
    judged = {move.ply: move for move in review.moves}
    steps = [views.position_data(board) | {"comment": shown(game.comments)}]
    for ply, node in enumerate(game.mainline(), 1):
        clock = CLOCK.search(" ".join(node.comments))
        steps.append(
            views.steps_data(board, [node.move])[0]
            | remarks_on(node)
            | {"clock": clock and clock[1], "variations": list(variations_beside(node, board))}
            | (review_data(board, judged[ply]) if ply in judged else {})
        )
        board.push(node.move)
    return {
        "tags": dict(game.headers),
        "opening": review.opening and {"eco": review.opening[0], "name": review.opening[1]},
        "story": review.story,
        "steps": steps,
        "chances": chances(review.moves, len(steps)),
    }


def chances(moves: Iterable[MoveReview], positions: int) -> list[float]:
    """Return White's winning chance in each position. One between two passes keeps the last."""
    known: dict[int, float] = {}
    for move in moves:
        known.setdefault(move.ply - 1, chance_before(move, chess.WHITE))
        known[move.ply] = chance_after(move, chess.WHITE)
    last = next(iter(known.values()), 50)
    return [round(last := known.get(ply, last), 1) for ply in range(positions)]


def shown(comments: Iterable[str]) -> str:
    return COMMAND.sub("", " ".join(comments)).strip()


def remarks_on(node: chess.pgn.GameNode) -> Json:
    glyph = next((GLYPHS[nag] for nag in sorted(node.nags) if nag in GLYPHS), "")
    return {"comment": shown(node.comments), "glyph": glyph}


def variations_beside(node: chess.pgn.ChildNode, board: chess.Board) -> Iterator[Json]:
    """Yield the player's own alternatives to a move on `board`, each followed by its own."""
    waiting = [(first, board, 0) for first in reversed(node.parent.variations[1:])]
    while waiting:
        first, start, depth = waiting.pop()
        position, steps, inner = start.copy(stack=False), [], []
        for each in (first, *first.mainline()):
            for other in () if each is first else each.parent.variations[1:]:
                inner.append((other, position.copy(stack=False), depth + 1))
            steps.append(views.steps_data(position, [each.move])[0] | remarks_on(each))
            position.push(each.move)
        yield {"depth": depth, "comment": shown(first.starting_comments), "steps": steps}
        waiting += reversed(inner)


def review_data(board: chess.Board, move: MoveReview) -> Json:
    """Return a move's review, with its lines as positions to step through."""
    fields: Json = {name: value for name, value in move.to_json().items() if name in KEPT}
    fields["best"] = {"san": move.best.san, "score": move.best.to_json()["score"]}
    fields |= {"is_best": move.move == move.best.move, "cautioned": bool(move.cautions)}
    if nag := nag_of(move):
        fields["glyph"] = GLYPHS[nag]
    if move.mark or move.praise or move.missed or move.allowed:
        fields["better"] = finding_data(board, move.best, chance_before(move, chess.WHITE))
    if move.allowed:
        after = board_after(board, [chess.Move.from_uci(move.move)])
        fields["allowed"] = finding_data(after, move.allowed, chance_after(move, chess.WHITE))
    return fields


def finding_data(board: chess.Board, finding: Finding, chance: float) -> Json:
    """Return a finding's line, along which White has the winning `chance`."""
    steps = views.steps_data(board, map(chess.Move.from_uci, finding.line))
    return {"idea": finding.idea, "source": finding.source, "chance": chance, "steps": steps}
