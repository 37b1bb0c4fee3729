"""Explain a move's mistake: what it missed, what it allowed, and what the rules warn of."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import monotonic

import chess

from chess_expert.advice.chess_rule import SLOWNESS, Opinion
from chess_expert.advice.claims import (
    CLAIM_PLIES,
    LineOutcome,
    is_defensive,
    material_lost,
    material_won,
)
from chess_expert.advice.move_wording import (
    MOST_PLIES,
    caution_from,
    describe_line,
    is_punished,
    reason_from,
    rule_sentence,
)
from chess_expert.advice.results import KNOWN_CASE, Caution
from chess_expert.advice.rulebook import Rulebook
from chess_expert.advice.suggest import RuleRun
from chess_expert.advice.verify import Verification, sound_ideas
from chess_expert.notation.fen import side_name
from chess_expert.notation.moves import board_after
from chess_expert.review.marks import least_loss, mark_of, phase_of
from chess_expert.review.move_review import Finding, MoveReview
from chess_expert.review.scoring import ScoredMove
from chess_expert.search.analysis import Analysis
from chess_expert.search.endings.outcomes import ENDINGS, known_results
from chess_expert.search.scores import Line, score_of
from kb.terms import Compound, Term, Var, compound

RULE_SECONDS = 0.6 * SLOWNESS  # for users' rules, on one question about one move
SHORT_MATE = 3  # moves; missing such a mate is told even if the game stays won
MATERIAL_COST = 100  # centipawns from which a bundled caution is a claim that material is lost
GAIN_SHARE = 3  # material is the point if it makes up a third of the difference in score
AS_GOOD = 1  # points of winning chance lost, under which a move needs no warning
DRAWING = ("stalemates", "repeats_position")  # cautions that are the point whatever was missed
REPEAT_CAUTION_MOVES = 5  # moves for which a player is not told of the same bad habit again

QUIET_GAIN = 80  # centipawns under which an idea is a quiet one

LAST_TACTIC_PLY = 4  # plies into the line: a later one is not the point of its first move
VAGUEST_IDEA = "winning_attack"  # any other idea, even of a later move, says more


class MoveReviewer:
    """Reviews the moves of one game, in order. A user's rule that fails is not asked again."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._rules = list(rulebook.rules)
        self._warned: dict[tuple[chess.Color, str], int] = {}  # the move's number

    def review(self, scored: ScoredMove, ply: int) -> MoveReview:
        result = result_given_up(scored, self._rulebook)
        board, played, best = scored.board, scored.played, scored.best
        run = RuleRun(self._rulebook, board, monotonic() + RULE_SECONDS)
        run.rules = self._rules
        known = self._rulebook.openings.book_move(run.position)
        in_book = any(row[1] == played.moves[0].uci() for row in known)
        mark = mark_of(scored, self._rulebook)
        better, missed, allowed, is_gain = unexplained(LineOutcome(board, best)), None, None, False
        words = [f"{mark.capitalize()}."] if mark else []
        if result:
            better, is_gain = better_result(scored, run, result), True
            missed = better
            words.append(better.text)
        elif mark or (played.mate or 0) <= 0 < (best.mate or 0) <= SHORT_MATE:
            better, is_gain = better_move(scored, run)
            is_unexplained = mark in ("mistake", "blunder") and not (is_gain or better.idea)
            allowed = allowed_reply(scored, run, anyway=is_unexplained)
            if allowed:
                words.append(f"It allows {allowed.san}. {allowed.text}")
            if is_gain or not allowed:
                missed = better
            words.append(f"{'It misses' if is_gain else 'Better was'} {better.san}.")
            words.append(better.text)
        is_sound = (in_book and not mark) or (scored.lost < AS_GOOD and not missed)
        is_explained = bool(allowed) or is_gain
        cautions = self._cautions(scored, run, bundled=not (is_sound or is_explained))
        words += [
            f"Caution: {each.text}" for each in cautions if not result or each.idea not in DRAWING
        ]
        return MoveReview(
            ply=ply,
            number=board.fullmove_number,
            side=side_name(board.turn).lower(),
            move=played.moves[0].uci(),
            san=board.san(played.moves[0]),
            phase=phase_of(board, self._rulebook),
            score=score_of(played),
            chance=scored.chance,
            lost=scored.lost,
            mark=mark,
            book=in_book,
            best=replace(better, score=score_of(best)),
            missed=missed,
            allowed=allowed,
            cautions=tuple(cautions),
            text=" ".join(words),
        )

    def _cautions(self, scored: ScoredMove, run: RuleRun, *, bundled: bool) -> list[Caution]:
        """Return all of a coach's own cautions, and the `bundled` ones that are worth saying."""
        board, line = scored.board, scored.played
        is_costly = line.mate < 0 if line.mate else material_lost(LineOutcome(board, line)) > 0
        run.deadline = monotonic() + RULE_SECONDS
        found = []
        for opinion in run.cautions_on(line.moves[0]):
            key = board.turn, opinion.idea
            if opinion.idea in DRAWING:
                is_worth_saying = line.value == 0 and scored.lost >= AS_GOOD
            elif opinion.centipawns >= MATERIAL_COST:
                is_worth_saying = bundled and is_costly
            else:
                last = self._warned.get(key, -REPEAT_CAUTION_MOVES)
                is_worth_saying = bundled and last + REPEAT_CAUTION_MOVES <= board.fullmove_number
            if not opinion.rule.is_bundled or is_worth_saying:
                self._warned[key] = board.fullmove_number
                found.append(caution_from(opinion, board))
        return found


def result_given_up(scored: ScoredMove, rulebook: Rulebook) -> str | None:
    """Say what the move makes of a known ending, if it gives up a win or a draw."""
    board, move = scored.board, scored.played.moves[0]
    known = known_results(board, rulebook.tablebases, checked=1)
    if not scored.lost or not any(each.cause in ENDINGS for each in known.results.values()):
        return None
    analysis = Analysis(scored.best, {move: scored.played}, scored.best.depth, 0)
    verification = Verification(analysis, known, [move])
    verdict, words = verification.judge(move)
    return words if verdict == "refuted" and verification.is_by_result(move) else None


def better_result(scored: ScoredMove, run: RuleRun, result: str) -> Finding:
    """Return the move that keeps the `result`, with the rules' idea of it if they have one."""
    outcome = LineOutcome(scored.board, scored.best)
    found = replace(unexplained(outcome), text=result)
    for idea in sound_ideas(outcome, run, monotonic() + RULE_SECONDS):
        if idea.idea != KNOWN_CASE and idea.centipawns >= QUIET_GAIN:
            said = reason_from(idea, scored.board, outcome).text
            text = f"{result} {scored.board.variation_san(scored.best.moves[:1])}: {said}"
            return replace(found, idea=idea.idea, source=idea.source, text=text)
    return found


def allowed_reply(scored: ScoredMove, run: RuleRun, *, anyway: bool) -> Finding | None:
    """Return the reply if the move is bad for what that reply does, or `anyway`."""
    played = scored.played
    if not played.moves[1:] or (played.mate or 0) > 0:
        return None
    outcome = LineOutcome(scored.board, played)
    is_plain = is_punished(outcome, scored.best)
    is_trade = played.moves[0].to_square == played.moves[1].to_square
    is_trade = is_trade and outcome.plies[1].balance >= 0
    may_cost = outcome.plies[-1].balance < 0 and not is_trade
    if not (is_plain or may_cost or anyway or played.value == 0):
        return None
    board = scored.board.copy()
    board.push(played.moves[0])
    reply = LineOutcome(board, played.rest())
    ideas = (
        each
        for each in sound_ideas(reply, run, monotonic() + RULE_SECONDS)
        if each.claim == "draws"
        or (not is_defensive(each.claim) and is_to_the_point(each, reply, is_slight=False))
    )
    is_settled = is_trade and not played.mate  # to take back is no tactic
    idea = next((each for each in ideas if not is_settled or each.claim == "draws"), None)
    if is_plain or anyway or is_tactic(idea, reply) or (idea and idea.claim == "draws"):
        return explain_line(reply, idea, run, is_reply=True)
    return None


def better_move(scored: ScoredMove, run: RuleRun) -> tuple[Finding, bool]:
    """Explain the best move, and say whether its point is to gain by force."""
    best = scored.best
    outcome = LineOutcome(scored.board, best)
    is_slight = scored.lost < least_loss("mistake", run.rulebook)
    ideas = sound_ideas(outcome, run, monotonic() + RULE_SECONDS)
    idea = next((x for x in ideas if is_to_the_point(x, outcome, is_slight=is_slight)), None)
    is_gain = (
        (best.mate or 0) > 0
        or is_tactic(idea, outcome)
        or GAIN_SHARE * material_won(outcome) >= best.value - scored.played.value
    )
    return explain_line(outcome, idea, run), is_gain


def is_tactic(opinion: Opinion | None, outcome: LineOutcome) -> bool:
    """Does the idea promise mate or material, and does the line deliver it?"""
    return bool(opinion and outcome.bears_out(opinion.claim) and not is_defensive(opinion.claim))


def is_to_the_point(opinion: Opinion, outcome: LineOutcome, *, is_slight: bool) -> bool:
    """Can the idea account for the difference that the move makes?

    A quiet idea can explain a slight one, but not one of material or mate. A coach's own idea is
    always told.
    """
    if outcome.bears_out(opinion.claim) or not opinion.rule.is_bundled:
        return True
    if opinion.idea == "recapture":
        return True
    if material_won(outcome) or (outcome.line.mate or 0) > 0:
        return names_a_target(opinion, outcome)
    return not material_lost(outcome) and (is_slight or opinion.centipawns >= QUIET_GAIN)


def names_a_target(opinion: Opinion, outcome: LineOutcome) -> bool:
    """Does the idea speak of the king that is checked or mated, or of a piece that falls later?"""
    template, values = opinion.template()
    board = outcome.board
    named = [value for name, value in values.items() if name in template]
    targets = outcome.squares_of(named, not board.turn)
    hit = {ply.victim for ply in outcome.plies[1:CLAIM_PLIES]}
    if outcome.line.mate or board.gives_check(outcome.line.moves[0]):
        hit.add(board.king(not board.turn))
    return bool(targets & hit)


def unexplained(outcome: LineOutcome) -> Finding:
    """Return a line's first move, unexplained."""
    moves = outcome.line.moves
    return Finding(
        move=moves[0].uci(),
        san=outcome.board.san(moves[0]),
        idea=None,
        source=None,
        text="",
        line=tuple(move.uci() for move in moves[:MOST_PLIES]),
    )


def explain_line(
    outcome: LineOutcome, opinion: Opinion | None, run: RuleRun, *, is_reply: bool = False
) -> Finding:
    """Give the idea's sentence and what comes of the line, with no line told twice."""
    board, line, found = outcome.board, outcome.line, unexplained(outcome)
    said, told = "", describe_line(outcome, scored=False)
    if told != describe_line(
        outcome
    ):  # the line makes no point. In annotations, a score is White's
        told += f" ({line.value * (1 if board.turn else -1) / 100:+.2f})"
    told += "."
    if material_lost(outcome) and line.mate is None and not is_reply:
        told = f"Even then, {told}"
    if opinion:
        found = replace(found, idea=opinion.idea, source=opinion.source)
        said = reason_from(opinion, board, outcome).text
        if line.mate == 1 or (line.mate and board.variation_san(line.moves) in said):
            told = ""
        elif has_line(opinion):  # the rule's own guess, which the search's line supersedes
            said = ""
    elif material_won(outcome) and (tactic := tactic_in(outcome, run)):
        found, said = replace(found, idea=tactic.idea, source=tactic.source), tactic.text
    return replace(found, text=f"{said} {told}".strip())


def has_line(opinion: Opinion) -> bool:
    template, values = opinion.template()
    return opinion.rule.is_bundled and any(
        name in template and isinstance(value, Compound) and value.functor == "line"
        for name, value in values.items()
    )


@dataclass(frozen=True)
class Tactic:
    """What `hindsight.pl` calls the decisive move of a line, and its sentence."""

    idea: str
    source: str | None
    text: str


def tactic_in(outcome: LineOutcome, run: RuleRun) -> Tactic | None:
    """Name the tactic in a line that wins material, where no rule foresaw its first move."""
    return min(tactics_in(outcome, run), key=lambda each: each.idea == VAGUEST_IDEA, default=None)


def tactics_in(outcome: LineOutcome, run: RuleRun) -> Iterator[Tactic]:
    rulebook, moves = run.rulebook, outcome.line.moves
    decisive = outcome.decisive_plies() or 0
    for ply in range(0, min(decisive, LAST_TACTIC_PLY + 1), 2):
        board, move, idea = board_after(outcome.board, moves[:ply]), moves[ply], Var("Idea")
        fallen = pieces_won(LineOutcome(board, Line(moves[ply:decisive], outcome.line.value)))
        position = rulebook.perception.add(board)
        goal = compound("in_hindsight", position, move.uci(), fallen, idea, Var())
        found_reason = rulebook.reason_lookup.find(goal)
        if found_reason and (name := str(found_reason.found["Idea"])) not in rulebook.disabled:
            text = rule_sentence(found_reason.template, found_reason.values, board, move)
            if ply:
                text = f"The point is {board.variation_san([move])}: {text[0].lower()}{text[1:]}"
            yield Tactic(name, found_reason.source, text)


def pieces_won(outcome: LineOutcome) -> list[Term]:
    """Return the enemy pieces that are won after the first move, and a pawn that promotes."""
    plies = outcome.plies[:CLAIM_PLIES]
    squares = [square for ply in plies[2::2] for square in (ply.victim, ply.promoted)]
    return [
        compound("piece", chess.COLOR_NAMES[piece.color], chess.piece_name(piece.piece_type), name)
        for square, name in enumerate(chess.SQUARE_NAMES)
        if square in squares and (piece := outcome.board.piece_at(square))
    ]
