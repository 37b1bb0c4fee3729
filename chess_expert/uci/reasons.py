"""The rules' reason for a move that the search has chosen."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from time import monotonic

import chess

from chess_expert.claims import Course
from chess_expert.consultation import Consultation
from chess_expert.rulebook import Rulebook
from chess_expert.search import Line
from chess_expert.verification import reason, sound_ideas
from kb.errors import HornbookError


def explanation(rulebook: Rulebook, board: chess.Board, line: Line, deadline: float) -> str:
    """Word the weightiest idea behind the line's first move that the line does not refute."""
    move, course = line.moves[0], Course(board, line)
    if ideas := sound_ideas(course, Consultation(rulebook, board, deadline), deadline):
        found = reason(ideas[0], board, course)
        citation = ", ".join(filter(None, [found.idea, found.source]))
        return f"{board.san(move)}: {found.text} ({citation})"
    return f"{board.san(move)}: The search found this move, not the rules."


class Commentator:
    """Asks the rules in a thread of their own, so that no rule can hold up a move."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._work: Future[list[str]] | None = None

    def remarks(self, board: chess.Board, line: Line, seconds: float) -> list[str]:
        """Return notes on faulty rules and then the reason, or nothing if they come too late."""
        if self._work and not self._work.done():
            return []
        self._work = self._worker.submit(self._consult, board.copy(), line, monotonic() + seconds)
        return self._work.result() if wait([self._work], seconds).done else []

    def close(self) -> None:
        self._worker.shutdown()

    def _consult(self, board: chess.Board, line: Line, deadline: float) -> list[str]:
        try:
            text = explanation(self._rulebook, board, line, deadline)
        except HornbookError as error:
            text = f"the rules failed: {error}"
        return [*self._rulebook.take_notes(), text]
