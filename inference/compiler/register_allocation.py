"""Assign a clause's registers to the machine's X registers and frame slots.

A register that is live across a call or a choice point gets a slot in the frame. Any other shares
an X register with those that are never live at the same time, by preference the one that it is
moved from or to, so that the move disappears.
"""

from collections import defaultdict

from inference.compiler.intermediate_code import (
    ALTERNATIVE,
    FAILURE,
    LABEL,
    OPERANDS,
    Instruction,
    Routine,
    registers_in,
)
from inference.kernel.constants.instructions import Op, Register

BLOCK_ENDS = frozenset({Op.JUMP, Op.EXECUTE, Op.PROCEED, Op.FAIL})
EFFECTLESS = frozenset({Op.MOVE, Op.PUT_CONSTANT, Op.PUT_VARIABLE, Op.PUT_TERM, Op.LEVEL})
FRAME_LEAVING = {Op.EXECUTE: Op.LAST_CALL, Op.PROCEED: Op.RETURN}


class Liveness:
    """Which registers are live where. One backward pass is enough, since all jumps go forward.

    `kept` is the code without the instructions whose results are never used.
    """

    def __init__(self, code: list[Instruction], count: int) -> None:
        self.kept: list[Instruction] = []
        self.permanent = 0
        self.interferes = [0] * count  # for each register, those live where it is written
        self.moved_with: defaultdict[int, list[int]] = defaultdict(list)
        self._at = {FAILURE: 0}
        live = 0
        for instruction in reversed(code):
            live = self._before(instruction, 0 if instruction.op in BLOCK_ENDS else live)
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
            self.moved_with[operands[0]].append(operands[1])
            self.moved_with[operands[1]].append(operands[0])
        for register in registers_in(written):
            self.interferes[register] |= others & ~(1 << register)
        instruction.live = live | read if op == Op.CUT else live
        return live & ~written | read


def _assign(liveness: Liveness, fixed: dict[int, int], count: int) -> tuple[list[int], int]:
    """Return where each register goes, and the number of frame slots."""
    places: dict[int, int] = {}
    holders: defaultdict[int, int] = defaultdict(int)
    barred: defaultdict[int, int] = defaultdict(int)

    def give(register: int, place: int) -> None:
        places[register] = place
        holders[place] |= 1 << register
        barred[place] |= liveness.interferes[register]

    def fits(register: int, place: int) -> bool:
        return not (liveness.interferes[register] & holders[place] or barred[place] >> register & 1)

    for place, register in fixed.items():
        give(register, place)
    slots = 0
    for register in range(count):
        if register in places:
            continue
        choices: list[int] = []
        if not liveness.permanent >> register & 1:
            choices = [places[other] for other in liveness.moved_with[register] if other in places]
            choices += range(Register.TEMPORARIES, Register.COUNT)
        place = next((place for place in choices if place >= 0 and fits(register, place)), -1)
        if place < 0:
            slots += 1
            place = -slots
        give(register, place)
    return [places[register] for register in range(count)], slots


def allocate(code: list[Instruction], fixed: dict[int, int], count: int) -> Routine:
    """Return code on the machine's registers, with a frame if it needs one."""
    liveness = Liveness(code, count)
    places, slots = _assign(liveness, fixed, count)
    framed = slots > 0 or any(step.op in (Op.CALL, Op.TRY) for step in liveness.kept)
    placed = [Instruction(Op.ALLOCATE, [slots])] if framed else []
    for step in liveness.kept:
        step.operands = [
            places[operand] if role in "wr" else operand
            for role, operand in zip(OPERANDS[step.op], step.operands, strict=True)
        ]
        if framed:
            step.op = FRAME_LEAVING.get(step.op, step.op)
        if step.op != Op.MOVE:
            placed.append(step)
        elif step.operands[0] == step.operands[1]:
            continue
        elif placed and placed[-1].op == Op.MOVE:
            placed[-1] = Instruction(Op.MOVE_TWO, placed[-1].operands + step.operands)
        else:
            placed.append(step)
    return Routine(placed, places, slots if framed else -1)
