"""The point of a line of play, in the rules' words where they are to the point."""

from chess_expert.claims import CLAIM_PLIES, Course, gain, is_defensive, loss
from chess_expert.consultation import Consultation
from chess_expert.narration import MOST_PLIES, story
from chess_expert.review.findings import Finding
from chess_expert.review.hindsight import blow_in
from chess_expert.rule import Opinion
from chess_expert.rulebook import MODULE
from chess_expert.verification import reason
from kb.terms import Compound

QUIET_GAIN = 80  # centipawns under which an idea is a quiet one


def is_tactic(opinion: Opinion | None, course: Course) -> bool:
    """Does the idea promise mate or material, and does the line deliver it?"""
    return bool(opinion and course.bears_out(opinion.claim) and not is_defensive(opinion.claim))


def is_to_the_point(opinion: Opinion, course: Course, *, is_slight: bool) -> bool:
    """A quiet idea can account for a slight difference, but not for one of material or mate.

    A coach's own idea is always told.
    """
    if course.bears_out(opinion.claim) or opinion.rule.module != MODULE:
        return True
    if opinion.idea == "recapture":
        return True
    if gain(course) or (course.line.mate or 0) > 0:
        return hits_home(opinion, course)
    return not loss(course) and (is_slight or opinion.centipawns >= QUIET_GAIN)


def hits_home(opinion: Opinion, course: Course) -> bool:
    """Does the idea speak of the king that is checked or mated, or of a piece that falls later?"""
    template, values = opinion.words()
    board = course.board
    named = [value for name, value in values.items() if name in template]
    targets = course.homes(named, not board.turn)
    hit = {ply.victim for ply in course.plies[1:CLAIM_PLIES]}
    if course.line.mate or board.gives_check(course.line.moves[0]):
        hit.add(board.king(not board.turn))
    return bool(targets & hit)


def bare(course: Course) -> Finding:
    """Return a line's first move, unexplained."""
    moves = course.line.moves
    return Finding(
        move=moves[0].uci(),
        san=course.board.san(moves[0]),
        idea=None,
        source=None,
        text="",
        line=[move.uci() for move in moves[:MOST_PLIES]],
    )


def explained(
    course: Course, opinion: Opinion | None, consultation: Consultation, *, is_reply: bool = False
) -> Finding:
    """Give the idea's sentence and what comes of the line, with no line told twice."""
    board, line, found = course.board, course.line, bare(course)
    said, told = "", story(course, scored=False)
    if told != story(course):  # the line makes no point. In annotations, a score is White's
        told += f" ({line.centipawns * (1 if board.turn else -1) / 100:+.2f})"
    told += "."
    if loss(course) and line.mate is None and not is_reply:
        told = f"Even then, {told}"
    if opinion:
        found["idea"], found["source"] = opinion.idea, opinion.source
        said = reason(opinion, board, course).text
        if line.mate == 1 or (line.mate and board.variation_san(line.moves) in said):
            told = ""
        elif has_line(opinion):  # the rule's own guess, which the search's line supersedes
            said = ""
    elif gain(course) and (blow := blow_in(course, consultation)):
        found["idea"], found["source"], said = blow.idea, blow.source, blow.text
    found["text"] = f"{said} {told}".strip()
    return found


def has_line(opinion: Opinion) -> bool:
    template, values = opinion.words()
    return opinion.rule.module == MODULE and any(
        name in template and isinstance(value, Compound) and value.functor == "line"
        for name, value in values.items()
    )
