"""From a position to advice: perceive, suggest, verify, advise."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from time import monotonic

import chess

from chess_expert.advice import Advice, Best, Effort, Origin
from chess_expert.agents import agents_in
from chess_expert.claims import Course
from chess_expert.consultation import Consultation
from chess_expert.criticism import with_refutation
from chess_expert.narration import score_of, story
from chess_expert.openings.choice import book_choice
from chess_expert.proving import completed, prepared
from chess_expert.reading import Setting, read_move
from chess_expert.reading.fen import require_possible_check, side_name
from chess_expert.rulebook import Rulebook
from chess_expert.search import MAX_DEPTH, Analysis, analyse
from chess_expert.suggestion import Suggestion
from chess_expert.threats import main_threat
from chess_expert.verification import verified
from kb.errors import HornbookError

MAX_SUGGESTIONS = 8
DEFAULT_SECONDS = 1.0
UNTIMED_RULE_SECONDS = 4.0  # for all rules together, when only depth or nodes limit the search
RULES_SHARE = 0.5  # of the time, at most; they need that much only when one of them loops
ADVISING_SHARE = 0.08  # of the time, kept back for explaining the search's result
MAX_ADVISING_SECONDS = 0.05
MAX_REPLY_SECONDS = 0.1  # expected of the rules for a refutation; twice this is kept back too
SEARCH_MARGIN = 15  # centipawns by which a move without a reason must beat those with one
UNSEARCHED = Analysis(best=None, lines={}, depth=0, nodes=0)


@dataclass(frozen=True)
class Budget:
    """What one answer may take. The search stops at the first limit that it meets."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    search: bool = True

    def __post_init__(self) -> None:
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise HornbookError(f"the time must be a number of seconds above 0, not {self.seconds}")
        if self.depth is not None and not 1 <= self.depth <= MAX_DEPTH:
            raise HornbookError(f"the depth must be 1 to {MAX_DEPTH}, not {self.depth}")
        if self.nodes is not None and self.nodes < 1:
            raise HornbookError(f"the number of nodes must be at least 1, not {self.nodes}")

    def deadlines(self, start: float) -> tuple[float, float, float]:
        """Return when the rules, the search and the whole answer must be done."""
        if self.seconds is None and (self.depth or self.nodes):
            return start + UNTIMED_RULE_SECONDS, math.inf, math.inf
        seconds = self.seconds or DEFAULT_SECONDS
        advising = min(seconds * ADVISING_SHARE, MAX_ADVISING_SECONDS)
        return start + seconds * RULES_SHARE, start + seconds - advising, start + seconds


def advise_on(
    rulebook: Rulebook,
    setting: Setting,
    budget: Budget,
    move: str | None = None,
    *,
    why: bool = False,
    agents: bool = False,
) -> Advice:
    """Advise on `setting`, and judge `move` or else the move that was played there."""
    start = monotonic()
    rules_end, search_end, end = budget.deadlines(start)
    board = setting.board
    require_possible_check(board)
    asked = setting.played if move is None else read_move(board, move)
    if outcome := board.outcome():
        winner = None if outcome.winner is None else side_name(outcome.winner).lower()
        notes = (*setting.notes, *rulebook.take_notes())
        return Advice(
            board.fen(), result=outcome.termination.name.lower(), winner=winner, notes=notes
        )

    # 1. Perceive and suggest.
    consultation = Consultation(rulebook, board, rules_end, why)
    ranking = consultation.ranking(also=asked)
    suggested = [candidate for candidate in ranking if candidate.reasons][:MAX_SUGGESTIONS]
    extra = [other for other in ranking if other.move == asked and other not in suggested]
    pieces = agents_in(consultation, ranking) if agents else None
    threat = main_threat(
        consultation, (lambda: monotonic() >= rules_end) if budget.search else None
    )
    cost = min(monotonic() - start, MAX_REPLY_SECONDS)  # of asking the rules about a reply
    if budget.seconds:
        consultation.proofs_end = rules_end if budget.search else search_end
    start = monotonic()
    proofs = prepared(extra + suggested, consultation)
    if budget.seconds:
        consultation.proofs_end = end
    elif why:  # nobody has set a time, so the proofs take none from the search
        search_end, end = (each + monotonic() - start for each in (search_end, end))
    search_end -= min(2 * cost, max(search_end - monotonic(), 0) / 2)

    # 2. Verify.
    moves = [candidate.move for candidate in suggested + extra]
    ruling = rulebook.endings.ruling(board, moves)
    analysis, effort = searched(board, moves, budget, lambda: monotonic() >= search_end)
    if budget.search and analysis.best is None:
        rulebook.note("the search had too little time or too few nodes to check any move")
    judged = {
        other.move: completed(verified(other, board, analysis), other, proofs)
        for other in extra + suggested
    }

    # 3. Advise. The move that was asked about comes first, in case time runs out.
    for each in sorted(judged, key=lambda each: each != asked):
        if judged[each].verdict == "refuted" and monotonic() + cost * (each != asked) < end:
            start = monotonic()
            judged[each] = with_refutation(judged[each], analysis, consultation, end)
            cost = max(cost, monotonic() - start)
    suggestions = tuple(judged[candidate.move] for candidate in suggested)
    advice = Advice(
        fen=board.fen(),
        mode=consultation.mode,
        best=best_move(suggestions, analysis, consultation, book_choice(suggested, analysis)),
        suggestions=suggestions,
        search=effort,
        asked=judged[asked] if asked else None,
        threat=threat,
        opening=rulebook.perception.theory.opening(board),
        agents=pieces,
    )
    advice = rulebook.endings.conclude(advice, ruling, consultation.position)
    return replace(advice, notes=(*setting.notes, *rulebook.take_notes()))


def searched(
    board: chess.Board, moves: list[chess.Move], budget: Budget, should_stop: Callable[[], bool]
) -> tuple[Analysis, Effort]:
    if not budget.search:
        return UNSEARCHED, Effort()
    start = monotonic()
    analysis = analyse(
        board,
        moves,
        margin=SEARCH_MARGIN,
        depth=budget.depth,
        nodes=budget.nodes,
        should_stop=should_stop,
    )
    return analysis, Effort(analysis.depth, analysis.nodes, monotonic() - start)


def best_move(
    suggestions: tuple[Suggestion, ...],
    analysis: Analysis,
    consultation: Consultation,
    in_book: chess.Move | None,
) -> Best:
    board, line = consultation.board, analysis.best
    for chosen in suggestions:
        if line is None or chosen.move == (in_book or line.moves[0]):
            text = " ".join([f"Play {chosen.san}.", *(text for text, _ in chosen.remarks())])
            origin: Origin = "book" if in_book else "rules"
            return Best(chosen.move, chosen.san, origin, chosen.score, chosen.line, text)
    if line is None:
        move = consultation.last_resort()
        text = f"Play {board.san(move)}. No idea applies here, and no search has checked this move."
        return Best(move, board.san(move), "rules", None, (move,), text)
    san = board.san(line.moves[0])
    text = (
        f"Play {san}. The search found this move, not the rules. "
        f"To depth {analysis.depth}: {story(Course(board, line))}."
    )
    return Best(line.moves[0], san, "search", score_of(line), line.moves, text)
