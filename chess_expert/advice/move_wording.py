"""Put advice into sentences: fill in the rules' reasons, and give the search's verdicts."""

from collections.abc import Mapping, Sequence

import chess

from chess_expert.advice.chess_rule import Opinion
from chess_expert.advice.line_wording import Upshot, describe_gain, describe_line, joined_with_and
from chess_expert.advice.results import Caution, Reason, Verdict
from chess_expert.notation.moves import board_after, legal_line, line_notation
from chess_expert.perception.prolog_terms import POSITION, piece_of
from chess_expert.search.constants import Value
from chess_expert.search.endings.outcomes import KnownResults, Outcome
from chess_expert.search.scores import Line, Score, score_of
from kb.templates import fill_sentence
from kb.terms import Compound, String, Term
from kb.writer import show

RESULTS = {"mating": "force mate", "gaining": "win material", "crushing": "be decisive"}
LOST = -100  # centipawns, below which a best move that loses material is a concession
PIECE = 200  # centipawns, from which more than a pawn changes hands
DIRECT_PLIES = 4  # within which a good move's loss is part of its idea


def rule_sentence(
    template: str, values: Mapping[str, Term], board: chess.Board, move: chess.Move
) -> str:
    """Fill in what a rule says about `move`."""
    used = {name: value for name, value in values.items() if name in template}
    text = fill_sentence(
        template, {name: describe_term(value, board, move) for name, value in used.items()}
    ).strip()
    first = text.split(" ")[0]
    is_word = first.isalpha() and first.islower()  # `exd5` must keep its small letter
    text = text[0].upper() + text[1:] if is_word else text
    return text if text.endswith((".", "!", "?")) else f"{text}."


def describe_term(term: Term, board: chess.Board, move: chess.Move) -> str:
    """Put a value into a player's words. The piece that makes `move` is just "the knight"."""
    if named := piece_of(term):
        piece, square = named
        name = f"the {chess.piece_name(piece.piece_type)}"
        moving = piece == board.piece_at(move.from_square)
        if moving and square in (move.from_square, move.to_square):
            return name
        return f"{name} on {chess.square_name(square)}"
    match term:
        case "white" | "black":
            return str(term).capitalize()
        case str():
            return board.san(move) if term == move.uci() else term.replace("_", " ")
        case String(text):
            return text
        case Compound(functor) if functor == POSITION:
            return "the position"
        case Compound() if (words := describe_play(term, board)) is not None:
            return words
        case list() if term and not any(isinstance(item, list) for item in term):
            return joined_with_and([describe_term(item, board, move) for item in term])
    return show(term)


def describe_play(term: Compound, board: chess.Board) -> str | None:
    """Word a term that stands for moves from `board` on, or return None if it is no such term."""
    match term:
        case Compound("line", (list(names),)) if moves := legal_line(board, names):
            return line_notation(board, moves)
        case Compound("when", (list(names),)) if moves := legal_line(board, names):
            return f"After {line_notation(board, moves)}," if moves[1:] else ""
        case Compound("later", (list(lead), last)) if moves := legal_line(board, [*lead, last]):
            return board_after(board, moves[:-1]).san(moves[-1])
        case Compound("mating", (lead, last, 1)):
            return describe_play(Compound("later", (lead, last)), board)
        case Compound(name, (lead, last, *_)) if name in RESULTS:
            blow = describe_play(Compound("later", (lead, last)), board)
            return blow and f"{blow}, which would {RESULTS[name]}"
        case Compound("material" | "winning", (list(lead), list(line))) if line and (
            moves := legal_line(board, [*lead, *line])
        ):
            start = board.copy()
            for move in moves[: len(lead)]:
                start.push(move)
            gain, blow = describe_gain(start, moves[len(lead) :]), start.san(moves[len(lead)])
            return gain if term.functor == "material" else f"{blow}, which would win {gain}"
    return None


def describe_verdict(
    upshot: Upshot, verdict: Verdict, best: Line, known: KnownResults, told: Sequence[str] = ()
) -> str:
    """Say what the search made of a move, without repeating a line that was `told`."""
    board, line = upshot.board, upshot.line
    if verdict == "confirmed":
        upshot = without_incidentals(upshot)
        concession = ", as nothing does much better" if line.value < LOST and upshot.is_loss else ""
        words = describe_line(upshot, scored=True, told=told) or score_of(line)
        return f"Confirmed to depth {line.depth}{concession}: {words}."
    ours, theirs = (describe_worth(score_of(x), known.outcome_of(x.moves[0])) for x in (line, best))
    rival = f"{board.san(best.moves[0])} ({ours} against {theirs})"
    if not (upshot.is_loss and verdict == "refuted"):
        upshot = upshot.without_material()  # it is not what makes the move weaker
    if verdict == "playable":
        return f"Playable, but weaker than {rival}: {describe_line(upshot)}."
    if upshot.is_loss and line.moves[1:]:
        reply = board_after(board, line.moves[:1]).san(line.moves[1])
        return f"Refuted by {reply}{'' if line.mate == -1 else f': {describe_line(upshot)}'}."
    return f"Much weaker than {rival}: {describe_line(upshot)}."


def without_incidentals(upshot: Upshot) -> Upshot:
    """Leave out what a move as good as any merely happens to lose or win back in its line."""
    is_small = upshot.amount < PIECE and (upshot.kind == "loses" or upshot.plies > 1)
    is_late = upshot.plies > DIRECT_PLIES
    is_incidental = upshot.kind in ("loses", "regains") and (is_small or is_late)
    return upshot.without_material() if is_incidental else upshot


def describe_unsettled(upshot: Upshot) -> str:
    """Say that a move looks as good as any, while the choice or its score is still moving."""
    return (
        "The search has not settled, and more time may change its verdict. "
        f"To depth {upshot.line.depth}: {describe_line(without_incidentals(upshot), scored=True)}."
    )


def describe_worth(score: Score, outcome: Outcome | None) -> str:
    """Give a score, or in its place the result that it stands for."""
    if outcome == "draw":
        return "a draw"
    if abs(score.cp or 0) > Value.WON_BOUND:
        return "a win" if (score.cp or 0) > 0 else "a loss"
    return str(score)


def reason_from(opinion: Opinion, board: chess.Board) -> Reason:
    text = rule_sentence(*opinion.template(), board, opinion.move)
    return Reason(opinion.idea, opinion.source, text, gain=opinion.centipawns, claim=opinion.claim)


def caution_from(opinion: Opinion, board: chess.Board) -> Caution:
    text = rule_sentence(*opinion.template(), board, opinion.move)
    return Caution(opinion.idea, opinion.source, text, opinion.centipawns)
