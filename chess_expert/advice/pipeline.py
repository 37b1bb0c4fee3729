"""From a position to advice: the rules suggest, the search verifies, and the rules explain."""

import math
import os
from dataclasses import dataclass, replace
from time import monotonic

import chess

from chess_expert.advice import views
from chess_expert.advice.explain import Explainer
from chess_expert.advice.judging import Judge
from chess_expert.advice.options import BUNDLED, Budget, Knowledge
from chess_expert.advice.results import Assessment, Effort
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.structures import pawn_structure
from chess_expert.advice.suggest import RuleRun, piece_agents, prepare_explanations
from chess_expert.advice.threats import main_threat
from chess_expert.advice.verify import Verification, book_choice, book_moves
from chess_expert.advice.views.paragraphs import as_text
from chess_expert.notation.fen import require_possible_check, side_name
from chess_expert.notation.moves import read_move
from chess_expert.notation.positions import GivenPosition
from chess_expert.search.analysis import Analysis
from chess_expert.search.endings.outcomes import known_results
from chess_expert.search.evaluation.breakdown import evaluation_terms
from chess_expert.search.scores import Line
from chess_expert.search.verifiers.choice import Deadline
from inference import Snapshot

MAX_SUGGESTIONS = 8
SEARCH_MARGIN = 15  # centipawns by which a move without a reason must beat those with one
UNSEARCHED = Analysis(best=None, lines={}, depth=0, nodes=0)

# It has captures, checks and threats for both sides, so most rules get past their first condition.
WARM_UP_FEN = "r3k2r/pp3ppp/2n1bn2/q1bpp1B1/2B1P1N1/2NP4/PPP1QPPP/R3K2R w KQkq - 0 11"


@dataclass(frozen=True)
class Advice(Assessment):
    """An assessment that can be shown: `str()` gives its text, and `to_html()` a page."""

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, *, colour: bool = False, board: bool = True) -> str:
        """Return the paragraphs of the advice, and below them the `board`, perhaps in `colour`."""
        return as_text(self, colour=colour, board=board)

    def to_html(self) -> str:
        """Return a page that needs no other file."""
        return views.as_page(self)

    def with_terms(self) -> "Advice":
        """Add the terms of the position's evaluation, unless the game is over."""
        if self.best is None:
            return self
        return replace(self, terms=tuple(evaluation_terms(chess.Board(self.fen))))


def advise_on(
    rulebook: Rulebook,
    given: GivenPosition,
    budget: Budget,
    move: str | chess.Move | None = None,
    *,
    why: bool = False,
    agents: bool = False,
) -> Advice:
    """Advise on `given`, and judge `move` or else the move that was played there."""
    board = given.board
    require_possible_check(board)
    asked = given.played if move is None else read_move(board, str(move))
    if outcome := board.outcome():
        winner = None if outcome.winner is None else side_name(outcome.winner).lower()
        notes = (*given.notes, *rulebook.take_notes())
        return Advice(
            board.fen(),
            result=outcome.termination.name.lower(),
            winner=winner,
            notes=notes,
            outcome="loss" if winner else "draw",
        )

    searcher = rulebook.searchers.open(budget.searching) if budget.search else None
    rules_end, search_end, end = budget.deadlines(monotonic())

    # 1. The rules suggest moves.
    run = RuleRun(rulebook, board, rules_end, why)
    ranking = run.ranking(also=asked)
    suggested = [candidate for candidate in ranking if candidate.reasons][:MAX_SUGGESTIONS]
    extra = [other for other in ranking if other.move == asked and other not in suggested]
    pieces = piece_agents(run, ranking) if agents else None
    if budget.seconds:
        run.proofs_end = rules_end if budget.search else search_end
    start = monotonic()
    proofs = prepare_explanations(extra + suggested, run)
    if budget.seconds:
        run.proofs_end = end
    elif why:  # nobody has set a time, so the proofs take none from the search
        search_end, end = (each + monotonic() - start for each in (search_end, end))

    # 2. The search verifies them.
    moves = [candidate.move for candidate in suggested + extra]
    known = known_results(board, rulebook.tablebases)
    analysis, effort = UNSEARCHED, Effort()
    if searcher:
        start = monotonic()
        analysis = searcher.analyse(
            board,
            moves,
            focus=[each for each in (asked, *book_moves(suggested)[:1]) if each],
            margin=SEARCH_MARGIN,
            depth=budget.depth,
            nodes=budget.nodes,
            should_stop=Deadline(search_end),
        )
        name = rulebook.searchers.name_of(budget.verifier)
        effort = Effort(analysis.depth, analysis.nodes, monotonic() - start, name)
        if analysis.best is None:
            rulebook.note("the search had too little time or too few nodes to check any move")
    verification = Verification(analysis, known, [candidate.move for candidate in suggested])

    # 3. The rules explain what the search found.
    in_book = book_choice(suggested, analysis)
    judge = Judge(
        run, verification, extra + suggested, proofs, in_book=in_book, asked=asked, deadline=end
    )
    threat = main_threat(run, judge.explainer)
    judged = judge.suggestions()
    suggestions = tuple(judged[candidate.move] for candidate in suggested)
    best = judge.best(judged)
    advice = Advice(
        fen=board.fen(),
        mode=run.mode,
        best=best,
        suggestions=suggestions,
        search=effort,
        asked=judged[asked] if asked else None,
        threat=threat,
        opening=rulebook.openings.opening(board),
        agents=pieces,
        outcome=verification.known.outcome,
        structure=pawn_structure(run, best, suggestions) if judge.explainer else None,
    )
    if rulebook.cases:
        rulebook.cases.learn_from(advice, run.position, rulebook.note)
    return replace(advice, notes=(*given.notes, *rulebook.take_notes()))


def warm_up(rulebook: Rulebook, board: chess.Board | None = None) -> Rulebook:
    """Run the bundled rules once, on `board` if that is all they are wanted for.

    A rule is compiled when it first runs, which should not come out of a position's time.
    """
    board = board or chess.Board(WARM_UP_FEN)
    if board.is_valid() and not board.is_game_over():
        run = RuleRun(rulebook, board, math.inf)
        run.rules = list(filter(rulebook.is_known_to_end, run.rules))
        prepare_explanations(run.ranking(), run)
        main_threat(run, None)
        first, *_, last = [*board.legal_moves] * 2
        explainer = Explainer(run, [Line((first,), 0), Line((last,), 0)], math.inf)
        explainer.difference(last, first)
    return rulebook


def rulebook_snapshot(knowledge: Knowledge) -> Snapshot[Rulebook]:
    """Return a snapshot of a warmed-up rulebook, which each thread or worker loads only once.

    The bundled rules are kept from one snapshot to the next. A user's files are not, since they may
    have changed, so the snapshot of those gets an argument that no other has.
    """
    if knowledge == BUNDLED:
        return Snapshot(load_bundled_rulebook)
    return Snapshot(load_rulebook, knowledge, os.urandom(16))


def load_bundled_rulebook() -> Rulebook:
    return warm_up(Rulebook())


def load_rulebook(knowledge: Knowledge, _unique: bytes) -> Rulebook:
    return warm_up(Rulebook(knowledge))
