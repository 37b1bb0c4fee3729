"""What a weighed move missed or allowed, in the rules' words."""

from time import monotonic

import chess

from chess_expert.advice import Caution
from chess_expert.claims import Course, is_defensive
from chess_expert.consultation import Consultation
from chess_expert.reading.fen import side_name
from chess_expert.review.findings import Finding, Judgement, Phase, mark_for
from chess_expert.review.weighing import Weighed
from chess_expert.rule import SLOWNESS
from chess_expert.rulebook import MODULE, Rulebook
from chess_expert.search import EXCHANGE_VALUES
from chess_expert.verification import caution, idea_behind, reason, winning_chance
from chess_expert.wording import MOST_PLIES, is_punished, loss, score_of, story

RULE_SECONDS = 0.6 * SLOWNESS  # for users' rules, on one question about one move
SHORT_MATE = 3  # moves; missing such a mate is told even if the game stays won
MATERIAL_COST = 100  # centipawns from which a bundled caution is a claim that material is lost
DRAWS = ("perpetual_check", "stalemate_trick", "repetition")
OPENING_MOVES = 12
ENDGAME_FORCE = 2600  # centipawns of both sides' pieces, pawns and kings apart


class Judge:
    """Judges the moves of one game. A user's rule that fails is not asked again."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._rules = list(rulebook.rules)

    def judge(self, weighed: Weighed, ply: int) -> Judgement:
        board, played, best = weighed.board, weighed.played, weighed.best
        consultation = Consultation(self._rulebook, board, monotonic() + RULE_SECONDS)
        consultation.rules = self._rules
        course, mark = Course(board, played), mark_for(weighed.lost)
        missed = allowed = None
        words = [f"{mark.capitalize()}."] if mark else []
        if mark or (played.mate or 0) <= 0 < (best.mate or 0) <= SHORT_MATE:
            allowed = punishment(weighed, consultation)
            better, is_gain = finding(Course(board, best), consultation)
            if allowed:
                words.append(f"It allows {allowed['san']}. {allowed['text']}")
            if is_gain or not allowed:
                missed = better
            words.append(f"{'It misses' if is_gain else 'Better was'} {better['san']}.")
            words.append(better["text"])
        consultation.deadline = monotonic() + RULE_SECONDS
        cautions = cautions_on(course, consultation, is_told=allowed is not None)
        words += [f"Caution: {each.text}" for each in cautions]
        return Judgement(
            ply=ply,
            number=board.fullmove_number,
            side=side_name(board.turn).lower(),
            move=played.moves[0].uci(),
            san=board.san(played.moves[0]),
            phase=phase_of(board),
            score=score_of(played).to_json(),
            chance=round(winning_chance(played), 1),
            lost=weighed.lost,
            mark=mark,
            best={
                "move": best.moves[0].uci(),
                "san": board.san(best.moves[0]),
                "score": score_of(best).to_json(),
                "line": [move.uci() for move in best.moves[:MOST_PLIES]],
            },
            missed=missed,
            allowed=allowed,
            cautions=[each.to_json() for each in cautions],
            text=" ".join(words),
        )


def cautions_on(course: Course, consultation: Consultation, *, is_told: bool) -> list[Caution]:
    """Leave out a warning of lost material if the search disproves it, or the loss `is_told`."""
    mate = course.line.mate or 0
    is_news = not is_told and (mate < 0 or (not mate and loss(course) > 0))
    return [
        caution(opinion, course.board)
        for opinion in consultation.cautions_on(course.line.moves[0])
        if is_news or opinion.rule.module != MODULE or opinion.centipawns < MATERIAL_COST
    ]


def punishment(weighed: Weighed, consultation: Consultation) -> Finding | None:
    """Return the reply, if the move is bad for what that reply does."""
    course = Course(weighed.board, weighed.played)
    if not weighed.played.moves[1:] or (weighed.played.mate or 0) > 0:
        return None
    board = weighed.board.copy()
    board.push(weighed.played.moves[0])
    is_plain = is_punished(course, weighed.best)
    if not is_plain and course.plies[-1].balance >= 0 and weighed.played.value != 0:
        return None
    found, is_gain = finding(Course(board, weighed.played.rest()), consultation)
    is_drawn = weighed.played.value == 0 and found["idea"] in DRAWS
    return found if is_plain or is_gain or is_drawn else None


def finding(course: Course, consultation: Consultation) -> tuple[Finding, bool]:
    """Explain a line's first move, and say whether it gains by force."""
    board, line = course.board, course.line
    opinion = idea_behind(course, consultation, monotonic() + RULE_SECONDS)
    found = opinion and reason(opinion, board, course)
    said, told = found.text if found else "", story(course)
    if line.mate == 1 or (line.mate and board.variation_san(line.moves) in said):
        told = "" if said else told
    is_gain = (line.mate or 0) > 0 or bool(
        opinion and found and found.holds and not is_defensive(opinion.claim)
    )
    return Finding(
        move=line.moves[0].uci(),
        san=board.san(line.moves[0]),
        idea=found.idea if found else None,
        source=found.source if found else None,
        text=" ".join(filter(None, (said, told and f"{told}."))),
        line=[move.uci() for move in line.moves[:MOST_PLIES]],
    ), is_gain


def phase_of(board: chess.Board) -> Phase:
    pieces = board.piece_map(mask=board.occupied & ~board.pawns & ~board.kings).values()
    if sum(EXCHANGE_VALUES[piece.piece_type] for piece in pieces) <= ENDGAME_FORCE:
        return "endgame"
    return "opening" if board.fullmove_number <= OPENING_MOVES else "middlegame"
