"""What a weighed move missed or allowed, and what the rules warn of."""

from time import monotonic

import chess

from chess_expert.claims import Course, gain, is_defensive, loss
from chess_expert.consultation import Consultation
from chess_expert.narration import is_punished, score_of
from chess_expert.reading.fen import side_name
from chess_expert.review.causes import (
    bare,
    explained,
    is_tactic,
    is_to_the_point,
)
from chess_expert.review.findings import MARKS, Finding, Judgement, Phase, mark_for
from chess_expert.review.weighing import Weighed
from chess_expert.rule import SLOWNESS
from chess_expert.rulebook import MODULE, Rulebook
from chess_expert.search import EXCHANGE_VALUES
from chess_expert.suggestion import Caution
from chess_expert.verification import caution, sound_ideas, winning_chance

RULE_SECONDS = 0.6 * SLOWNESS  # for users' rules, on one question about one move
SHORT_MATE = 3  # moves; missing such a mate is told even if the game stays won
MATERIAL_COST = 100  # centipawns from which a bundled caution is a claim that material is lost
GAIN_SHARE = 3  # material is the point if it makes up a third of the difference in score
AS_GOOD = 1  # points of winning chance lost, under which a move needs no warning
DRAWING = ("stalemates", "repeats_position")  # cautions that are the point whatever was missed
PATIENCE = 5  # moves for which a player is not told of the same bad habit again
OPENING_MOVES = 12
ENDGAME_FORCE = 2600  # centipawns of both sides' pieces, pawns and kings apart


class Judge:
    """Judges the moves of one game, in order. A user's rule that fails is not asked again."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._rules = list(rulebook.rules)
        self._warned: dict[tuple[chess.Color, str], int] = {}  # the move's number

    def judge(self, weighed: Weighed, ply: int) -> Judgement:
        board, played, best = weighed.board, weighed.played, weighed.best
        consultation = Consultation(self._rulebook, board, monotonic() + RULE_SECONDS)
        consultation.rules = self._rules
        known = self._rulebook.perception.theory.book_move(consultation.position)
        in_book = any(row[1] == played.moves[0].uci() for row in known)
        mark = mark_for(weighed.lost)
        if in_book and mark == "inaccuracy":  # theory knows better than a short search
            mark = None
        better, missed, allowed, is_gain = bare(Course(board, best)), None, None, False
        words = [f"{mark.capitalize()}."] if mark else []
        if mark or (played.mate or 0) <= 0 < (best.mate or 0) <= SHORT_MATE:
            better, is_gain = improvement(weighed, consultation)
            is_mystery = weighed.lost >= MARKS["mistake"] and not (is_gain or better["idea"])
            allowed = punishment(weighed, consultation, anyway=is_mystery)
            if allowed:
                words.append(f"It allows {allowed['san']}. {allowed['text']}")
            if is_gain or not allowed:
                missed = better
            words.append(f"{'It misses' if is_gain else 'Better was'} {better['san']}.")
            words.append(better["text"])
        is_beyond_reproach = (in_book and not mark) or (weighed.lost < AS_GOOD and not missed)
        is_told = bool(allowed) or is_gain
        cautions = self._cautions(
            weighed, consultation, bundled=not (is_beyond_reproach or is_told)
        )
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
            book=in_book,
            best={**better, "score": score_of(best).to_json()},
            missed=missed,
            allowed=allowed,
            cautions=[each.to_json() for each in cautions],
            text=" ".join(words),
        )

    def _cautions(
        self, weighed: Weighed, consultation: Consultation, *, bundled: bool
    ) -> list[Caution]:
        """Return all of a coach's own cautions, and those of the `bundled` ones that are news."""
        board, line = weighed.board, weighed.played
        is_costly = line.mate < 0 if line.mate else loss(Course(board, line)) > 0
        consultation.deadline = monotonic() + RULE_SECONDS
        found = []
        for opinion in consultation.cautions_on(line.moves[0]):
            key = board.turn, opinion.idea
            if opinion.idea in DRAWING:
                is_news = line.value == 0 and weighed.lost >= AS_GOOD
            elif opinion.centipawns >= MATERIAL_COST:
                is_news = bundled and is_costly
            else:
                last = self._warned.get(key, -PATIENCE)
                is_news = bundled and last + PATIENCE <= board.fullmove_number
            if opinion.rule.module != MODULE or is_news:
                self._warned[key] = board.fullmove_number
                found.append(caution(opinion, board))
        return found


def punishment(weighed: Weighed, consultation: Consultation, *, anyway: bool) -> Finding | None:
    """Return the reply if the move is bad for what that reply does, or `anyway`."""
    played = weighed.played
    if not played.moves[1:] or (played.mate or 0) > 0:
        return None
    course = Course(weighed.board, played)
    is_plain = is_punished(course, weighed.best)
    is_trade = played.moves[0].to_square == played.moves[1].to_square
    is_trade = is_trade and course.plies[1].balance >= 0
    may_cost = course.plies[-1].balance < 0 and not is_trade
    if not (is_plain or may_cost or anyway or played.value == 0):
        return None
    board = weighed.board.copy()
    board.push(played.moves[0])
    reply = Course(board, played.rest())
    ideas = (
        each
        for each in sound_ideas(reply, consultation, monotonic() + RULE_SECONDS)
        if each.claim == "draws"
        or (not is_defensive(each.claim) and is_to_the_point(each, reply, is_slight=False))
    )
    is_settled = is_trade and not played.mate  # to take back is no tactic
    idea = next((each for each in ideas if not is_settled or each.claim == "draws"), None)
    if is_plain or anyway or is_tactic(idea, reply) or (idea and idea.claim == "draws"):
        return explained(reply, idea, consultation, is_reply=True)
    return None


def improvement(weighed: Weighed, consultation: Consultation) -> tuple[Finding, bool]:
    """Explain the best move, and say whether its point is to gain by force."""
    best = weighed.best
    course, is_slight = Course(weighed.board, best), weighed.lost < MARKS["mistake"]
    ideas = sound_ideas(course, consultation, monotonic() + RULE_SECONDS)
    idea = next((x for x in ideas if is_to_the_point(x, course, is_slight=is_slight)), None)
    is_gain = (
        (best.mate or 0) > 0
        or is_tactic(idea, course)
        or GAIN_SHARE * gain(course) >= best.value - weighed.played.value
    )
    return explained(course, idea, consultation), is_gain


def phase_of(board: chess.Board) -> Phase:
    pieces = board.piece_map(mask=board.occupied & ~board.pawns & ~board.kings).values()
    if sum(EXCHANGE_VALUES[piece.piece_type] for piece in pieces) <= ENDGAME_FORCE:
        return "endgame"
    return "opening" if board.fullmove_number <= OPENING_MOVES else "middlegame"
