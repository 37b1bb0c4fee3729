"""An engine's random generator."""

import struct
from typing import TYPE_CHECKING

from inference.builtins.texts import need_atomic_text
from inference.errors import domain_error, resource_error, type_error
from inference.program.arguments import need_bound, need_integer
from inference.program.builtins import Result, builtin
from kb.terms import Compound, Term

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

STATE = struct.Struct("<625I")  # the words of the Mersenne Twister, and its place among them
BYTES_PER_DRAW = 200  # while a sample is made


@builtin("set_random(+Option)")
def set_random(runtime: "Runtime", option: Term) -> Result:
    """The generator is set by Option: `seed(Seed)`, `seed(random)` or `state(State)`."""
    match need_bound(option):
        case Compound("seed", ("random",)):
            runtime.random.seed()
        case Compound("seed", (seed,)):
            runtime.random.seed(need_atomic_text(seed, "seed"))
        case Compound("state", (state,)):
            try:
                words = STATE.unpack(need_integer(state).to_bytes(STATE.size, "little"))
                if not any(words[1:-1]):  # it would give zeros for ever
                    raise ValueError
                runtime.random.setstate((runtime.random.VERSION, words, None))
            except (OverflowError, ValueError):
                raise domain_error("random_state", state) from None
        case Compound(_, (_,)):
            raise domain_error("random_option", option)
        case _:
            raise type_error("random_option", option)
    return True


@builtin("random_property(?Property)")
def random_property(runtime: "Runtime", _: Term) -> Result:
    """The generator has Property, which is `state(State)`."""
    state = int.from_bytes(STATE.pack(*runtime.random.getstate()[1]), "little")
    return (Compound("state", (state,)),)


@builtin("'$random_sample'(+Count, +High, -List)")
def random_sample(runtime: "Runtime", count: Term, high: Term, _: Term) -> Result:
    if not isinstance(count, int) or count < 0:
        raise type_error("nonneg", need_bound(count))
    size, top = count, need_integer(high)
    if size > top:
        return False
    if size * BYTES_PER_DRAW > runtime.running[-1].watchdog.limits.memory:
        raise resource_error("memory")
    moved: dict[int, int] = {}  # a shuffle of 1 to `top` that keeps only the places it has touched
    sample: list[Term] = []
    for last in range(top, top - size, -1):
        place = runtime.random.randrange(last) + 1
        sample.append(moved.get(place, place))
        moved[place] = moved.get(last, last)
    return None, None, sample
