"""What conditions read besides facts and rules: the date, global variables, flags and records."""

from datetime import date
from typing import TYPE_CHECKING

from inference.forward.strata import Plan
from inference.kernel.constants.layout import Pred
from inference.program.builtins import Effect

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

# Other state of the library, such as that of gensym/2, is no reason to fire again.
READERS = ("nb_getval", "b_getval", "nb_current", "get_flag", "flag", "recorded", "current_key")


class Surroundings:
    def __init__(self, runtime: "Runtime", plans: list[Plan]) -> None:
        self._runtime, self._reads_outside, self._records = runtime, False, set[int]()
        for condition in (each for plan in plans for each in plan.conditions):
            for pred, call in condition.library:
                reads = runtime.effects.of_call(pred, call)
                self._reads_outside |= Effect.READS_OUTSIDE in reads.kinds
                if runtime.store.key(pred)[0] in READERS:
                    self._records |= reads.records
        self.are_read = self._reads_outside or bool(self._records)
        self.look()

    def look(self) -> None:
        self._seen = self._state()

    @property
    def have_changed(self) -> bool:
        return self.are_read and self._seen != self._state()

    def _state(self) -> list[object]:
        runtime = self._runtime
        changes = (runtime.store.get(record, Pred.CHANGED) for record in self._records)
        return [self._reads_outside and (runtime.today or date.today()), *changes]
