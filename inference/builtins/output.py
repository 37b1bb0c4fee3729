"""Writing terms to the engine's output."""

from typing import TYPE_CHECKING

from inference.builtins.table import Result, builtin
from kb.terms import Term
from kb.writer import write_term

if TYPE_CHECKING:
    from inference.runtime import Runtime


def _write(runtime: "Runtime", term: Term, quoted: bool, end: str = "") -> bool:
    operators = runtime.modules["user"].syntax.operators
    runtime.console.output.write(write_term(term, operators, quoted=quoted, numbervars=True) + end)
    return True


@builtin("write(@Term)", finite=False)
def write(runtime: "Runtime", term: Term) -> Result:
    """Term is written, with no quotes."""
    return _write(runtime, term, False)


@builtin("writeln(@Term)", finite=False)
def writeln(runtime: "Runtime", term: Term) -> Result:
    """Term is written, and the line ended."""
    return _write(runtime, term, False, "\n")


@builtin("print(@Term)", finite=False)
@builtin("writeq(@Term)", finite=False)
def writeq(runtime: "Runtime", term: Term) -> Result:
    """Term is written so that it reads back."""
    return _write(runtime, term, True)


@builtin("nl")
def nl(runtime: "Runtime") -> Result:
    """The line is ended."""
    return _write(runtime, "\n", False)
