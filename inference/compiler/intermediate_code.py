"""The compiler's form of instructions, before they are assembled."""

from typing import Any, NamedTuple

from inference.kernel.constants.instructions import Op

LABEL = -1  # stands for an op: the place that its operand names
ALTERNATIVE = -2  # the same for the second branch of a TRY, which follows the address of a live map
FAILURE = 0  # the label of backtracking

# What each operand is: a register that is Written or Read, a Constant, a Label or a Term.
OPERANDS = {
    LABEL: "c",
    ALTERNATIVE: "c",
    Op.MOVE: "wr",
    Op.MOVE_TWO: "wrwr",
    Op.PUT_CONSTANT: "wc",
    Op.PUT_VARIABLE: "ww",
    Op.PUT_STRUCTURE: "wc",
    Op.PUT_LIST: "w",
    Op.PUT_PAIR: "wrr",
    Op.PUT_TERM: "wtc",
    Op.GET_CONSTANT: "rc",
    Op.GET_VALUE: "rr",
    Op.GET_STRUCTURE: "rc",
    Op.GET_LIST: "r",
    Op.GET_PAIR: "rww",
    Op.GET_TAIL: "rrw",
    Op.UNIFY_VARIABLE: "w",
    Op.UNIFY_VALUE: "r",
    Op.UNIFY_CONSTANT: "c",
    Op.UNIFY_VOID: "",
    Op.ADD: "wrr",
    Op.ADD_CONSTANT: "wrc",
    Op.SUBTRACT: "wrr",
    Op.APPLY: "wrrc",
    Op.EVALUATE: "wr",
    Op.COMPARE: "rrcl",
    Op.COMPARE_CONSTANT: "rccl",
    Op.ORDER: "rrcl",
    Op.EXPECT: "rccl",
    Op.TYPE: "rcl",
    Op.UNIFIABLE: "wrr",
    Op.ALLOCATE: "c",
    Op.CALL: "c",
    Op.LAST_CALL: "c",
    Op.EXECUTE: "c",
    Op.RETURN: "",
    Op.PROCEED: "",
    Op.JUMP: "l",
    Op.TRY: "wlc",
    Op.LEVEL: "w",
    Op.CUT: "r",
    Op.SOFT_CUT: "r",
    Op.WAKE: "",
    Op.RESERVE: "",
    Op.NOTE: "r",
    Op.NOTE_COPY: "r",
    Op.PUT_MARK: "w",
    Op.FAIL: "",
}
TESTS = frozenset({Op.COMPARE, Op.COMPARE_CONSTANT, Op.ORDER, Op.EXPECT, Op.TYPE})
WITH_LIVE_MAP = TESTS | {ALTERNATIVE, Op.UNIFIABLE, Op.CALL, Op.CUT, Op.WAKE}


class Instruction:
    """An op and its operands.

    Sets of registers are bit masks: the `passed` arguments of a call, and those still `live`.
    """

    def __init__(self, op: int, operands: list[Any], passed: int = 0) -> None:
        self.op = op
        self.operands = operands
        self.passed = passed
        self.live = 0


class Routine(NamedTuple):
    """Instructions on the machine's registers. `places` says where each bit of a mask went."""

    code: list[Instruction]
    places: list[int]
    slots: int  # -1 without a frame


def registers_in(mask: int) -> list[int]:
    """Return the numbers of the registers in a mask."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found
