"""Fitting a clause's registers to the machine's.

One that is live across a call or a choice point gets a slot in the frame. Any other shares an X
register with those whose lives it does not overlap, by preference the one that it is moved from
or to, so that the move disappears.
"""

from collections import defaultdict

from inference.compiler.instructions import (
    ALTERNATIVE,
    FAILURE,
    LABEL,
    OPERANDS,
    Instruction,
    Routine,
    members,
)
from inference.kernel.constants.instructions import Op, Register

ENDS = frozenset({Op.JUMP, Op.EXECUTE, Op.PROCEED, Op.FAIL})
EFFECTLESS = frozenset({Op.MOVE, Op.PUT_CONSTANT, Op.PUT_VARIABLE, Op.PUT_TERM, Op.LEVEL})
LEAVING = {Op.EXECUTE: Op.LAST_CALL, Op.PROCEED: Op.RETURN}


class Lives:
    """The result of one backward pass, which is enough since every jump goes forward."""

    def __init__(self, code: list[Instruction], count: int) -> None:
        self.kept: list[Instruction] = []
        self.permanent = 0
        self.overlaps = [0] * count  # for each register, those live where it is written
        self.partners: defaultdict[int, list[int]] = defaultdict(list)
        self._at = {FAILURE: 0}
        live = 0
        for instruction in reversed(code):
            live = self._before(instruction, 0 if instruction.op in ENDS else live)
        self.kept.reverse()

    def _before(self, instruction: Instruction, live: int) -> int:
        op, operands = instruction.op, instruction.operands
        written, read = 0, instruction.passed
        for role, operand in zip(OPERANDS[op], operands, strict=True):
            if role == "w":
                written |= 1 << operand
            elif role == "r":
                read |= 1 << operand
            elif role == "l":
                live |= self._at[operand]
        if op in EFFECTLESS and not written & live:
            return live
        if op == Op.UNIFY_VARIABLE and not written & live:
            self.kept.append(Instruction(Op.UNIFY_VOID, []))
            return live
        self.kept.append(instruction)
        if op in (LABEL, ALTERNATIVE):
            self._at[operands[0]] = live
        if op in (Op.CALL, ALTERNATIVE):
            self.permanent |= live
        others = live | written
        if op == Op.MOVE:
            others &= ~read
        if op in (Op.MOVE, Op.PUT_VARIABLE):
            self.partners[operands[0]].append(operands[1])
            self.partners[operands[1]].append(operands[0])
        for register in members(written):
            self.overlaps[register] |= others & ~(1 << register)
        instruction.live = live | read if op == Op.CUT else live
        return live & ~written | read


def _place(lives: Lives, fixed: dict[int, int], count: int) -> tuple[list[int], int]:
    """Return where each register goes, and the number of frame slots."""
    places: dict[int, int] = {}
    holders: defaultdict[int, int] = defaultdict(int)
    barred: defaultdict[int, int] = defaultdict(int)

    def give(register: int, place: int) -> None:
        places[register] = place
        holders[place] |= 1 << register
        barred[place] |= lives.overlaps[register]

    def fits(register: int, place: int) -> bool:
        return not (lives.overlaps[register] & holders[place] or barred[place] >> register & 1)

    for place, register in fixed.items():
        give(register, place)
    slots = 0
    for register in range(count):
        if register in places:
            continue
        choices: list[int] = []
        if not lives.permanent >> register & 1:
            choices = [places[other] for other in lives.partners[register] if other in places]
            choices += range(Register.TEMPORARIES, Register.COUNT)
        place = next((place for place in choices if place >= 0 and fits(register, place)), -1)
        if place < 0:
            slots += 1
            place = -slots
        give(register, place)
    return [places[register] for register in range(count)], slots


def allocate(code: list[Instruction], fixed: dict[int, int], count: int) -> Routine:
    lives = Lives(code, count)
    places, slots = _place(lives, fixed, count)
    framed = slots > 0 or any(step.op in (Op.CALL, Op.TRY) for step in lives.kept)
    placed = [Instruction(Op.ALLOCATE, [slots])] if framed else []
    for step in lives.kept:
        step.operands = [
            places[operand] if role in "wr" else operand
            for role, operand in zip(OPERANDS[step.op], step.operands, strict=True)
        ]
        if framed:
            step.op = LEAVING.get(step.op, step.op)
        if step.op != Op.MOVE:
            placed.append(step)
        elif step.operands[0] == step.operands[1]:
            continue
        elif placed and placed[-1].op == Op.MOVE:
            placed[-1] = Instruction(Op.MOVE_TWO, placed[-1].operands + step.operands)
        else:
            placed.append(step)
    return Routine(placed, places, slots if framed else -1)
