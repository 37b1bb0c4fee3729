"""Define predicates that are Python functions."""

import inspect
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from inference.errors import PassThrough, instantiation_error
from inference.kernel.constants.layout import Pred, Route
from inference.kernel.python_predicates import Foreign
from inference.program.builtin_registry import Result
from inference.program.extensions import Extension
from inference.program.python_values import as_result, as_value
from inference.runtime.runtime import Runtime
from kb.diagnostics import SourceError
from kb.doc_comments import read_docs
from kb.errors import HornbookError, UsageError
from kb.sources import MissingSource
from kb.terms import Term, Var

# The errors that could be taken for the engine's own
MISTAKABLE = (MemoryError, RecursionError, StopIteration, SourceError, MissingSource)


class Definition(NamedTuple):
    """A predicate whose function gets every argument. `Engine.define` describes the fields."""

    name: str
    arity: int
    function: Callable[..., Result]
    module: str = "user"
    doc: str = ""
    pure: bool = False
    plain: bool = False


class PythonPredicates(Extension):
    """How each of a runtime's Python predicates was defined, by its record."""

    def __init__(self, runtime: Runtime) -> None:
        self.definers: dict[int, Callable[[Runtime], object]] = {}


def define(runtime: Runtime, definition: Definition) -> int:
    """Make a predicate of a function that gets every argument, and return its record."""
    name, arity, function, module, doc, pure, plain = definition
    store, linker = runtime.store, runtime.linker
    with runtime.lock:
        pred = store.record(module, name, arity)
        if store.get(pred, Pred.LIVE):
            raise HornbookError(f"{name}/{arity} has clauses, so it cannot be a function too")
        if not store.routed(pred, Route.BUILTIN) or store.is_library(pred):
            linker.declare(module, name, arity)
        convert = as_value if plain else None
        linker.attach(pred, Foreign(function, arity, True, None, convert, counts_calls=not pure))
        if pure:
            linker.pure_functions.add(pred)
        else:
            linker.pure_functions.discard(pred)
            linker.reads_outside = True
        store.set(pred, Pred.LOCKED, 1)
        store.reroute(pred, add=Route.STRICT)
        store.touch(pred)
        linker.redefined(pred)
        if store.get(pred, Pred.NOTED):
            runtime.db.is_unsettled = runtime.db.is_reshaped = True
        for described in read_docs([doc]):
            runtime.origins.docs[module, (name, arity)] = described
        PythonPredicates.of(runtime).definers[pred] = partial(define, definition=definition)
    return pred


def define_function(runtime: Runtime, function: Callable[..., Any]) -> None:
    """Make a predicate of an ordinary function, by its signature."""
    arity, call, doc = _as_predicate(runtime, function)
    with runtime.lock:
        pred = define(runtime, Definition(function.__name__, arity, call, doc=doc, plain=True))
        if "Decimal" in str(inspect.signature(function).return_annotation):
            runtime.decimals.mark_exact(pred)
        PythonPredicates.of(runtime).definers[pred] = partial(define_function, function=function)


def copy_predicates(original: Runtime, copy: Runtime) -> None:
    """Define in one runtime all the Python predicates of another."""
    for define_in in PythonPredicates.of(original).definers.values():
        define_in(copy)


def _as_predicate(
    runtime: Runtime, function: Callable[..., Any]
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
            compute = partial(function, *map(_as_annotated, given, kinds))
            result = replay((function, repr(given)), compute) if replay else compute()
        except MISTAKABLE as error:
            raise _pass_through(error) from None
        if is_test or result is None:
            return bool(result)
        if isinstance(result, Iterator):
            return _rows(runtime, unchanged, result)
        return *unchanged, as_result(runtime.decimals, result)

    modes = [f"+{name.title().replace('_', '')}" for name in names] + ["?Result"] * (not is_test)
    lines = [f"%  {line}" for line in (inspect.getdoc(function) or "").splitlines()]
    doc = "\n".join([f"%! {function.__name__}({', '.join(modes)})", *lines]) if lines else ""
    return len(modes), call, doc


def _as_annotated(value: object, annotation: object) -> object:
    """Convert a number to the type that its parameter is annotated with.

    This is needed because a whole decimal arrives as an int.
    """
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | Fraction):
        return value
    if annotation in (Decimal, "Decimal", "decimal.Decimal"):
        if isinstance(value, Fraction):
            return Decimal(value.numerator) / value.denominator
        return Decimal(repr(value) if isinstance(value, float) else value)
    return float(value) if annotation in (float, "float") and type(value) is not int else value


def _rows(
    runtime: Runtime, unchanged: tuple[None, ...], values: Iterator[Any]
) -> Iterator[tuple[Any, ...]]:
    try:
        for value in values:
            if value is not None:
                yield *unchanged, as_result(runtime.decimals, value)
    except MISTAKABLE as error:
        raise _pass_through(error) from None


def _pass_through(error: Exception) -> PassThrough:
    """Wrap a Python predicate's exception so that it reaches the caller.

    A StopIteration becomes a RuntimeError, since it would silently end the caller's loop.
    """
    if not isinstance(error, StopIteration):
        return PassThrough(error)
    wrapper = RuntimeError("a Python predicate raised StopIteration")
    wrapper.__cause__ = error
    return PassThrough(wrapper)
