"""Advice as paragraphs and a board."""

from collections.abc import Collection, Iterable
from textwrap import indent

import chess

from chess_expert.advice import Advice
from chess_expert.suggestion import Remark
from chess_expert.views.board import diagram
from chess_expert.views.sections import captions, sections
from inference import Proof

CITATION_COLUMN = 61  # characters before a reason's idea and source


def as_text(advice: Advice, *, colour: bool = False, board: bool = True) -> str:
    """Proofs are shown where there are any, but not of the alternatives."""
    parts, proved = [], set[Proof]()
    for section in sections(advice):
        is_main = section.kind in ("best", "threat", "asked")
        proofs = {idea.proof for _, idea in section.remarks if is_main and idea and idea.proof}
        parts.append(paragraph(section.heading, section.remarks, proofs - proved))
        proved |= proofs
    if board and advice.best:
        move, beside = advice.best.move, captions(advice)
        parts.append(diagram(chess.Board(advice.fen), move=move, captions=beside, colour=colour))
    return "\n\n".join(parts)


def paragraph(heading: str, remarks: Iterable[Remark], proofs: Collection[Proof] = ()) -> str:
    lines = [heading]
    for text, idea in remarks:
        citation = ", ".join(filter(None, (idea.idea, idea.source))) if idea else ""
        lines.append(f"{f'  {text}  ':<{CITATION_COLUMN}}{citation}".rstrip())
        if idea and idea.proof in proofs:
            _root, _, conditions = str(idea.proof).partition("\n")  # the remark stands for it
            lines += [indent(conditions, "  ")] if conditions else []
    return "\n".join(lines)
