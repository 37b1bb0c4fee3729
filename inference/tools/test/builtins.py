"""The predicates that declare and run rule tests."""

from inference.builtins.streams.option_lists import OptionSet, need_boolean, read_options
from inference.errors import permission_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.loading.consult import SourceReader
from inference.runtime.runtime import Runtime
from inference.tools import test
from inference.tools.test import units
from kb.terms import Compound, Term


def _reading(runtime: Runtime, action: str, unit: Term) -> SourceReader:
    if not runtime.loader.open:
        error = permission_error(action, "test_unit", unit)
        error.remedy = "tests are written in a file"
        raise error
    return runtime.loader.open[-1]


@builtin("begin_tests(+Unit)")
@builtin("begin_tests(+Unit, +Options)")
def begin_tests(runtime: Runtime, unit: Term, options: Term | None = None) -> Result:
    """The clauses that follow are the tests of Unit, and their helpers."""
    units.begin_unit(
        runtime, _reading(runtime, "begin", unit), unit, [] if options is None else options
    )
    return True


@builtin("end_tests")
@builtin("end_tests(+Unit)")
def end_tests(runtime: Runtime, unit: Term | None = None) -> Result:
    """The tests of Unit end here."""
    units.end_unit(_reading(runtime, "end", unit or "this"), unit)
    return True


@builtin("load_test_files(+Options)")
def load_test_files(runtime: Runtime, options: Term) -> Result:
    """The file NAME.plt is loaded for each loaded NAME.pl that has one. There are no Options."""
    if isinstance(options, list):
        read_options(runtime, options, OptionSet("loading tests", ""))
    if not runtime.safe:
        units.load_test_files(runtime)
    return True


@builtin("'$run_tests'(?Chosen, +Silent)")
def run_tests(runtime: Runtime, chosen: Term, silent: Term) -> Result:
    return test.run_in_place(runtime, chosen, is_silent=need_boolean(silent))


@builtin("'$note_assertion'(+Reason, +Goal)", pure=True, finite=False)
def note_assertion(runtime: Runtime, reason: Term, goal: Term) -> Result:
    """In a test, an assertion that does not hold fails the test, and the goal goes on."""
    broken = runtime.running[-1].broken_assertions
    if broken == []:
        broken.append(Compound("-", (reason, goal)))
    return broken is not None
