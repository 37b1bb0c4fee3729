"""Write a review into its game as PGN, beside what the game already holds."""

import re
from collections.abc import Iterable

import chess
import chess.pgn

from chess_expert.notation.pgn import write_pgn
from chess_expert.review.marks import Mark
from chess_expert.review.move_review import MoveReview

NAGS: dict[Mark, int] = {
    "inaccuracy": chess.pgn.NAG_DUBIOUS_MOVE,
    "mistake": chess.pgn.NAG_MISTAKE,
    "blunder": chess.pgn.NAG_BLUNDER,
}
VERDICTS = set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))
VARIATION_PLIES = 8
EARLIER_VERDICT = re.compile(r"\b(Blunder|Mistake|Inaccuracy)\. [A-Z0-9a-h]|\bWell found: ")
STORY = "The story:"
NO_BRACES = str.maketrans("{}", "()")  # which a comment cannot hold


def annotated(
    game: chess.pgn.Game, moves: Iterable[MoveReview], story: str, verifier: str | None
) -> str:
    """Add the review to `game` and return it. A story, mark, score or verdict there stays."""
    if story and STORY not in as_comment(" ".join(game.comments)):
        game.comments.append(as_comment(f"{STORY} {story}"))
    game.headers.setdefault("Annotator", f"Hornbook with {verifier}" if verifier else "Hornbook")
    nodes = list(game.mainline())
    for move in moves:
        node = nodes[move.ply - 1]
        if (nag := nag_of(move)) and not node.nags & VERDICTS:
            node.nags.add(nag)
        had = as_comment(" ".join(node.comments))
        score = "" if "[%eval" in had or move.san.endswith("#") else eval_command(move)
        verdict, *cautions = re.split(r"(?=Caution: )", as_comment(move.text))
        verdict = "" if EARLIER_VERDICT.search(had) or verdict.strip() in had else verdict
        words = verdict + "".join(each for each in cautions if each.strip() not in had)
        if score or words:
            node.comments.append(f"{score} {words}".strip())
        if verdict:
            line = [chess.Move.from_uci(name) for name in move.best.line[:VARIATION_PLIES]]
            if not node.parent.has_variation(line[0]):
                node.parent.add_line(line)
    return write_pgn(game)


def nag_of(move: MoveReview) -> int | None:
    """Return the number by which PGN knows a move's mark or praise."""
    if move.mark:
        return NAGS[move.mark]
    return chess.pgn.NAG_GOOD_MOVE if move.praise else None


def as_comment(text: str) -> str:
    return " ".join(text.translate(NO_BRACES).split())


def eval_command(move: MoveReview) -> str:
    """Return the score after a move for White, as chess programs exchange it."""
    sign = 1 if move.side == "white" else -1
    if (moves := move.score.mate) is not None:
        return f"[%eval #{sign * (moves - 1 if moves > 0 else moves)}]"
    return f"[%eval {sign * (move.score.cp or 0) / 100:.2f}]"
