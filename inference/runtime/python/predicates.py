"""Turning an ordinary Python function into a predicate, by its signature."""

import inspect
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from inference.errors import Passing, instantiation_error
from inference.program.builtin_registry import Result
from inference.program.python_values import as_result
from kb.diagnostics import SourceError
from kb.errors import UsageError
from kb.sources import MissingSource
from kb.terms import Term, Var

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

# The errors that could be taken for the engine's own
MISTAKABLE = (MemoryError, RecursionError, StopIteration, SourceError, MissingSource)


def as_predicate(
    runtime: "Runtime", function: Callable[..., Any]
) -> tuple[int, Callable[..., Result], str]:
    """Return the arity, the builtin and the doc comment for a function.

    Its parameters must be bound. One annotated as returning `bool` is a test. Any other has one
    more argument, which gets its result, or each value that it yields; None fails.
    """
    if not callable(function) or not hasattr(function, "__name__"):
        raise UsageError(f"a predicate is made of a function with a name, not {function!r:.60}")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise UsageError(f"{function.__name__} is async, and rules cannot wait for it")
    signature = inspect.signature(function)
    names = [
        parameter.name
        for parameter in signature.parameters.values()
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
    ]
    kinds = [signature.parameters[name].annotation for name in names]
    is_test = signature.return_annotation in (bool, "bool")
    unchanged = (None,) * len(names)

    def call(*arguments: Term) -> Result:
        given = arguments[: len(names)]
        if any(isinstance(argument, Var) for argument in given):
            raise instantiation_error()
        replay = runtime.hooks.python_call
        try:
            compute = partial(function, *map(_as_wanted, given, kinds))
            result = replay((function, repr(given)), compute) if replay else compute()
        except MISTAKABLE as error:
            raise _passing(error) from None
        if is_test or result is None:
            return bool(result)
        if isinstance(result, Iterator):
            return _rows(runtime, unchanged, result)
        return *unchanged, as_result(runtime.decimals, result)

    modes = [f"+{name.title().replace('_', '')}" for name in names] + ["?Result"] * (not is_test)
    lines = [f"%  {line}" for line in (inspect.getdoc(function) or "").splitlines()]
    doc = "\n".join([f"%! {function.__name__}({', '.join(modes)})", *lines]) if lines else ""
    return len(modes), call, doc


def gives_decimals(function: Callable[..., Any]) -> bool:
    """Tell whether a function is annotated as returning a `Decimal`, or something made of them."""
    return "Decimal" in str(inspect.signature(function).return_annotation)


def _as_wanted(value: object, annotation: object) -> object:
    """Give a parameter the kind of number that it asks for, since a whole decimal is an int."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | Fraction):
        return value
    if annotation in (Decimal, "Decimal", "decimal.Decimal"):
        if isinstance(value, Fraction):
            return Decimal(value.numerator) / value.denominator
        return Decimal(repr(value) if isinstance(value, float) else value)
    return float(value) if annotation in (float, "float") and type(value) is not int else value


def _rows(
    runtime: "Runtime", unchanged: tuple[None, ...], values: Iterator[Any]
) -> Iterator[tuple[Any, ...]]:
    try:
        for value in values:
            if value is not None:
                yield *unchanged, as_result(runtime.decimals, value)
    except MISTAKABLE as error:
        raise _passing(error) from None


def _passing(error: Exception) -> Passing:
    """A StopIteration would end the caller's loop in silence, so it is wrapped."""
    if not isinstance(error, StopIteration):
        return Passing(error)
    wrapper = RuntimeError("a Python predicate raised StopIteration")
    wrapper.__cause__ = error
    return Passing(wrapper)
