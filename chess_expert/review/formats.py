"""Reviews as PGN or JSON, a game at a time, so that no format holds more than one in memory."""

import json
from typing import Protocol

from chess_expert.reading import Record
from chess_expert.review.findings import Review
from chess_expert.review.pgn import annotated
from chess_expert.review.summary import Summary


class Format(Protocol):
    """Each method returns the next piece of the output. A game that is unreadable has no review."""

    def start(self, title: str) -> str: ...

    def game(self, record: Record, review: Review | None) -> str: ...

    def end(self, summary: Summary | None) -> str: ...


class Pgn:
    def start(self, title: str) -> str:
        return ""

    def game(self, record: Record, review: Review | None) -> str:
        if record.game is None or review is None:
            return record.text.strip("\n") + "\n\n"
        return annotated(record.game, review)

    def end(self, summary: Summary | None) -> str:
        return ""


class JsonLines:
    def start(self, title: str) -> str:
        return ""

    def game(self, record: Record, review: Review | None) -> str:
        if record.game is None or review is None:
            return json.dumps({"game": record.number, "error": str(record.error)}) + "\n"
        fields = {"game": record.number, "tags": dict(record.game.headers), **review}
        return json.dumps(fields | {"notes": [*record.notes, *review["notes"]]}) + "\n"

    def end(self, summary: Summary | None) -> str:
        return json.dumps(summary.to_json()) + "\n" if summary else ""
