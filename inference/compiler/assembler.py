"""Assemble a routine into the store: its header, its instructions, its live maps and its terms."""

from inference.compiler.intermediate_code import (
    ALTERNATIVE,
    FAILURE,
    LABEL,
    OPERANDS,
    TESTS,
    WITH_LIVE_MAP,
    Routine,
    registers_in,
)
from inference.kernel.area import Area
from inference.kernel.constants.layout import Boot, Code
from inference.kernel.database import Database
from inference.kernel.terms.conversion import encode
from inference.kernel.terms.copying import relocate


def assemble(db: Database, routine: Routine) -> int:
    """Return the address of a routine's first instruction."""
    words = [0] * Code.CODE_HEADER
    labels: dict[int, int] = {}
    jumps: list[int] = []  # the words that hold labels
    maps: list[tuple[int, int]] = []  # the words that will point at live maps, with their masks
    term_words: list[int] = []  # the words that hold addresses in `terms`
    terms: Area | None = None
    for step in routine.code:
        if step.op in (LABEL, ALTERNATIVE):
            labels[step.operands[0]] = len(words) + (step.op == ALTERNATIVE)
        else:
            words.append(step.op)
            for role, operand in zip(OPERANDS[step.op], step.operands, strict=True):
                if role == "l":
                    jumps.append(len(words))
                if role != "t":
                    words.append(operand)
                    continue
                terms = terms or Area(0)
                # In a list, the term's own cell comes second and its parts follow.
                start = terms.top + 1
                encode(db, terms, [operand], {})
                term_words += len(words), len(words) + 1
                words += start, terms.top
        if step.op in WITH_LIVE_MAP:
            if step.op not in TESTS or step.operands[-1] != FAILURE:
                maps.append((len(words), step.live))
            words.append(0)
    for at, mask in maps:
        words[at] = len(words)
        live = sorted({routine.places[register] for register in registers_in(mask)})
        words += len(live), routine.slots, *live
    size = words[Code.CODE_HEADER + Code.CODE_SIZE] = len(words) + (terms.top - 1 if terms else 0)
    base = db.allocate(size)
    for at in jumps:
        words[at] = Boot.BACKTRACK if words[at] == FAILURE else base + labels[words[at]]
    for at, _ in maps:
        words[at] += base
    for at in term_words:
        words[at] += base + len(words) - 1
    db.write(base, words)
    if terms:
        relocate(terms, 1, terms.top, db, base + len(words))
    return base + Code.CODE_HEADER
