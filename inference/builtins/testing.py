"""The predicates that declare and run rule tests."""

from typing import TYPE_CHECKING

from inference.builtins.table import Result, builtin
from inference.errors import permission_error
from inference.testing import units
from kb.terms import Term

if TYPE_CHECKING:
    from inference.consultation import Consultation
    from inference.runtime import Runtime


def _reading(runtime: "Runtime", action: str, unit: Term) -> "Consultation":
    if not runtime.loader.open:
        error = permission_error(action, "test_unit", unit)
        error.remedy = "tests are written in a file"
        raise error
    return runtime.loader.open[-1]


@builtin("begin_tests(+Unit)")
@builtin("begin_tests(+Unit, +Options)")
def begin_tests(runtime: "Runtime", unit: Term, options: Term | None = None) -> Result:
    """The clauses that follow are the tests of Unit, and their helpers."""
    units.begin(runtime, _reading(runtime, "begin", unit), unit, [] if options is None else options)
    return True


@builtin("end_tests")
@builtin("end_tests(+Unit)")
def end_tests(runtime: "Runtime", unit: Term | None = None) -> Result:
    """The tests of Unit end here."""
    units.end(_reading(runtime, "end", unit or "this"), unit)
    return True
