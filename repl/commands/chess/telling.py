"""Remarks as a coach says them: wrapped to the terminal, with proofs that fit on a screen."""

import shutil
import sys
import textwrap
from collections.abc import Iterable

from chess_expert.suggestion import Remark
from inference.explain.nodes import Explanation

PROOF_LEVELS = 2
PROOF_STEPS = 4  # under one step
LOOKED_UP = ("opening_line", "book_move")  # their proofs tell a player nothing
WIDEST = 100  # characters


def wrapped(text: str) -> str:
    """Break long lines between words, and keep their indentation. A pipe gets them whole."""
    if not sys.stdout.isatty():
        return text
    width = max(min(shutil.get_terminal_size().columns - 1, WIDEST), 30)
    lines = []
    for line in text.split("\n"):
        margin = line[: len(line) - len(line.lstrip(" │├└─"))]
        hanging = margin.translate(str.maketrans("├└─", "│  "))
        lines.append(textwrap.fill(line, width, subsequent_indent=hanging, break_on_hyphens=False))
    return "\n".join(lines)


def told(heading: str, remarks: Iterable[Remark], *, with_proof: bool = False) -> str:
    """Only the first remark is proved, and by its first steps."""
    lines = [heading]
    for number, (text, idea) in enumerate(remarks):
        lines.append(f"  {text}")
        if with_proof and not number and idea and idea.proof and idea.idea not in LOOKED_UP:
            lines += [f"  {line}" for line in steps(idea.proof, PROOF_LEVELS, {text.rstrip(".")})]
    return "\n".join(lines)


def steps(proof: Explanation, levels: int, said: set[str]) -> list[str]:
    """Draw what a proof rests on, leaving out what has been `said` and what is merely absent."""
    fresh = {each.text: each for each in proof.because if each.text not in said}
    kept = [each for each in fresh.values() if each.kind != "absent"][:PROOF_STEPS]
    said.update(each.text for each in kept)
    lines = []
    for each in kept:
        branch, stem = ("└─", "  ") if each is kept[-1] else ("├─", "│ ")
        below = steps(each, levels - 1, said) if levels > 1 else []
        lines += [f"{branch} {each.text}", *(f"{stem} {line}" for line in below)]
    return lines
