"""Put advice into sentences: fill in the rules' reasons, and describe the search's lines."""

from collections.abc import Mapping

import chess

from chess_expert.advice.chess_rule import Opinion
from chess_expert.advice.claims import LineOutcome, material_lost, material_won, surplus
from chess_expert.advice.results import Caution, Reason, Verdict
from chess_expert.notation.moves import board_after, legal_line, line_notation
from chess_expert.perception.prolog_terms import POSITION, piece_of
from chess_expert.search.bitboards import EXCHANGE_VALUES
from chess_expert.search.constants import Value
from chess_expert.search.endings.outcomes import KnownResults, Outcome, is_known_draw
from chess_expert.search.scores import Line, Score, score_of
from kb.templates import fill_sentence
from kb.terms import Compound, String, Term
from kb.writer import show

QUIET_PLIES_SHOWN = 6
MOST_PLIES = 14  # of a line that makes no point, however many checks it has
SERIOUS_LOSS = 300  # centipawns: a piece, which is worth telling whatever else a move missed
NUMBERS = {1: "a", 2: "two", 3: "three", 4: "four"}


def rule_sentence(
    template: str, values: Mapping[str, Term], board: chess.Board, move: chess.Move
) -> str:
    """Fill in what a rule says about `move`."""
    used = {name: value for name, value in values.items() if name in template}
    text = fill_sentence(
        template, {name: describe_term(value, board, move) for name, value in used.items()}
    )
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
        case Compound("line", (list(names),)) if moves := legal_line(board, names):
            return line_notation(board, moves)
        case Compound("later", (list(names), last)) if moves := legal_line(board, [*names, last]):
            return board_after(board, moves[:-1]).san(moves[-1])
        case list() if term and not any(isinstance(item, list) for item in term):
            return joined_with_and([describe_term(item, board, move) for item in term])
    return show(term)


def joined_with_and(items: list[str]) -> str:
    """Join words as in `a, b and c`."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def describe_verdict(
    outcome: LineOutcome, verdict: Verdict, best: Line, known: KnownResults, said: str = ""
) -> str:
    """Say what the search made of a move, without repeating a mating line that was `said`."""
    board, line = outcome.board, outcome.line
    if verdict == "confirmed":
        if (line.mate or 0) > 0 and board.variation_san(line.moves) in said:
            return f"Confirmed to depth {line.depth}: {score_of(line)}."
        is_grim = line.value < -Value.WON_BOUND or (line.value < 0 and material_lost(outcome))
        concession = ", as nothing does much better" if is_grim else ""
        return f"Confirmed to depth {line.depth}{concession}: {describe_line(outcome)}."
    ours, theirs = (describe_worth(score_of(x), known.outcome_of(x.moves[0])) for x in (line, best))
    rival = f"{board.san(best.moves[0])} ({ours} against {theirs})"
    if verdict == "playable":
        return f"Playable, but weaker than {rival}: {describe_line(outcome, scored=False)}."
    if is_punished(outcome, best):
        reply = board_after(board, line.moves[:1]).san(line.moves[1])
        return (
            f"Refuted by {reply}."
            if line.mate == -1
            else f"Refuted by {reply}: {describe_line(outcome)}."
        )
    return f"Much weaker than {rival}: {describe_line(outcome, scored=False)}."


def describe_unsettled(outcome: LineOutcome) -> str:
    """Say that a move looks as good as any, while the choice or its score is still moving."""
    return (
        "The search has not settled, and more time may change its verdict. "
        f"To depth {outcome.line.depth}: {describe_line(outcome)}."
    )


def describe_worth(score: Score, outcome: Outcome | None) -> str:
    """Give a score, or in its place the result that it stands for."""
    if outcome == "draw":
        return "a draw"
    if abs(score.cp or 0) > Value.WON_BOUND:
        return "a win" if (score.cp or 0) > 0 else "a loss"
    return str(score)


def is_punished(outcome: LineOutcome, best: Line) -> bool:
    """Is the move bad for what the reply does to it, rather than for missing something better?"""
    if abs(outcome.line.value) > Value.WON_BOUND:
        return outcome.line.value < 0 and len(outcome.line.moves) > 1
    lost, shortfall = material_lost(outcome), best.value - outcome.line.value
    return lost > 0 and (lost >= SERIOUS_LOSS or 3 * lost >= shortfall)


def describe_line(outcome: LineOutcome, *, scored: bool = True) -> str:
    """Give as much of a line as it takes to show its point, and the point."""
    board, line = outcome.board, outcome.line
    if line.value == -Value.WON:  # a deeper search has shown that, of every move, but kept no line
        return f"{board.variation_san(line.moves[:1])} loses like any other move"
    if start := moves_to_decided_ending(outcome):
        return f"{board.variation_san(start)} leaves a {'won' if line.value > 0 else 'lost'} ending"
    if line.mate is not None:
        point = "is mate" if line.mate == 1 else "forces mate" if line.mate > 0 else "ends in mate"
        return f"{board.variation_san(line.moves)} {point}"
    end = board_after(board, line.moves)
    is_short_draw = line.value == 0 and len(line.moves) <= MOST_PLIES
    if is_short_draw and (end.is_stalemate() or end.is_repetition(2)):
        point = "is stalemate" if end.is_stalemate() else "draws by repetition"
        return f"{board.variation_san(line.moves)} {point}"
    if is_short_draw and end.is_fifty_moves():
        return f"{board.variation_san(line.moves)} draws by the fifty-move rule"
    count = outcome.decisive_plies()
    is_hollow = line.value == 0 and material_won(outcome) > 0  # it wins material, but only draws
    if is_hollow and board_after(board, line.moves[:count]).is_insufficient_material():
        return f"{board.variation_san(line.moves[:count])} leaves too little to mate"
    if is_short_draw and is_known_draw(end):
        return f"{board.variation_san(line.moves)} leaves a drawn ending"
    if count is None or is_hollow:
        shown = board.variation_san(
            line.moves[: min(outcome.first_quiet_ply(QUIET_PLIES_SHOWN), MOST_PLIES)]
        )
        return f"{shown} ({score_of(line)})" if scored else shown
    moves = line.moves[:count]
    return (
        f"{board.variation_san(moves)} {describe_material(board, moves, outcome.material_change())}"
    )


def moves_to_decided_ending(outcome: LineOutcome) -> tuple[chess.Move, ...]:
    """Return the start of a won or lost line whose rest is only technique, or else no moves."""
    line = outcome.line
    if abs(line.value) <= Value.WON_BOUND:
        return ()
    if line.mate is None:
        return line.moves[:MOST_PLIES]
    men = outcome.board.occupied.bit_count()
    for count, ply in enumerate(outcome.plies, 1):
        men -= ply.victim is not None
        if men == 3 and Value.MATE - abs(line.value) > count + QUIET_PLIES_SHOWN:
            return line.moves[: min(count, MOST_PLIES)]
    return ()


def describe_material(start: chess.Board, moves: tuple[chess.Move, ...], balance: int) -> str:
    """Say what the side to move wins or loses by `moves`, even trades apart."""
    side, end = start.turn, board_after(start, moves)
    change = {
        kind: surplus(end, kind, side) - surplus(start, kind, side)
        for kind in reversed(chess.PIECE_TYPES)
    }
    while change[chess.BISHOP] * change[chess.KNIGHT] < 0:
        step = 1 if change[chess.BISHOP] > 0 else -1
        change[chess.BISHOP] -= step
        change[chess.KNIGHT] += step
    ahead = side if balance > 0 else not side
    if any(len(end.pieces(kind, ahead)) > len(start.pieces(kind, ahead)) for kind in change):
        return "promotes a pawn" if balance > 0 else "lets a pawn promote"

    def named(sign: int, owner: chess.Color) -> str:
        names = []
        for kind, difference in change.items():
            count, name = sign * difference, chess.piece_name(kind)
            if count == 1 == len(start.pieces(kind, owner)) and not end.pieces(kind, owner):
                names.append(f"the {name}")
            elif count > 0:
                names.append(f"{NUMBERS.get(count, count)} {name}{'s' * (count > 1)}")
        return joined_with_and(names) if names else ""

    won, lost = named(1, not side), named(-1, side)
    verb, parts = ("wins", (won, lost)) if balance > 0 else ("loses", (lost, won))
    if balance > 0 and not lost and balance <= recaptured_value(start, moves[0]):
        verb = "wins back"
    return f"{verb} {' for '.join(filter(None, parts))}"


def recaptured_value(board: chess.Board, move: chess.Move) -> int:
    """Return the value of the piece that the opponent has just taken, if `move` recaptures."""
    if not board.move_stack or board.peek().to_square != move.to_square:
        return 0
    before = board.copy(stack=1)
    before.pop()
    return EXCHANGE_VALUES[before.piece_type_at(move.to_square) or 0]


def reason_from(opinion: Opinion, board: chess.Board, outcome: LineOutcome | None) -> Reason:
    """Word an opinion for a move, and check its claim against the line, if there is one."""
    text = rule_sentence(*opinion.template(), board, opinion.move)
    holds = outcome.bears_out(opinion.claim) if outcome else None
    return Reason(opinion.idea, opinion.source, text, holds)


def caution_from(opinion: Opinion, board: chess.Board) -> Caution:
    text = rule_sentence(*opinion.template(), board, opinion.move)
    return Caution(opinion.idea, opinion.source, text, opinion.centipawns)
