"""A review written into its game, beside whatever the game already holds."""

import chess
import chess.pgn

from chess_expert.review.findings import Judgement, Mark, Review, label

NAGS: dict[Mark, int] = {
    "inaccuracy": chess.pgn.NAG_DUBIOUS_MOVE,
    "mistake": chess.pgn.NAG_MISTAKE,
    "blunder": chess.pgn.NAG_BLUNDER,
}
VERDICTS = set(range(chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_DUBIOUS_MOVE + 1))
VARIATION_PLIES = 8


def annotated(game: chess.pgn.Game, review: Review) -> str:
    """Add the review to `game` and return it. A mark or a score that is there already stays."""
    game.headers.setdefault("Annotator", "Hornbook")
    nodes = list(game.mainline())
    for move in review["moves"]:
        node = nodes[move["ply"] - 1]
        if move["mark"] and not node.nags & VERDICTS:
            node.nags.add(NAGS[move["mark"]])
        had = " ".join(node.comments)
        score = "" if "[%eval" in had or move["san"].endswith("#") else evaluation(move)
        words = "" if move["text"] in had else move["text"]
        if score or words:
            node.comments.append(f"{score} {words}".strip())
        if move["missed"] or move["allowed"]:
            line = [chess.Move.from_uci(name) for name in move["best"]["line"][:VARIATION_PLIES]]
            if not node.parent.has_variation(line[0]):
                node.parent.add_line(line)
    return exported(game)


def evaluation(move: Judgement) -> str:
    """Return the score after a move for White, as chess programs exchange it."""
    sign = 1 if move["side"] == "white" else -1
    match move["score"]:
        case {"mate": int(moves)}:
            return f"[%eval #{sign * (moves - 1 if moves > 0 else moves)}]"
        case {"cp": int(centipawns)}:
            return f"[%eval {sign * centipawns / 100:.2f}]"
    return ""


def exercise(game: chess.pgn.Game, move: Judgement) -> str:
    """Return the position before a bad move as a game of its own, whose main line is the answer."""
    puzzle = chess.pgn.Game()
    for name in ("Site", "Date", "Round", "White", "Black"):
        puzzle.headers[name] = game.headers[name]
    puzzle.headers["Event"] = f"Find better than {label(move)}"
    puzzle.setup(list(game.mainline())[move["ply"] - 1].parent.board().fen())
    puzzle.add_line(map(chess.Move.from_uci, move["best"]["line"][:VARIATION_PLIES]))
    if missed := move["missed"]:
        puzzle.variations[0].comments.append(missed["text"])
    played = puzzle.add_variation(chess.Move.from_uci(move["move"]))
    played.comments.append(f"Played in the game. {move['text']}")
    played.nags.update([NAGS[move["mark"]]] if move["mark"] else [])
    return exported(puzzle)


def exported(game: chess.pgn.Game) -> str:
    return game.accept(chess.pgn.StringExporter()) + "\n\n"
