"""Turning an ordinary Python function into a predicate, by its signature."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

from inference.builtins.table import Result
from inference.errors import instantiation_error
from kb.terms import Term, Var


def as_predicate(function: Callable[..., Any]) -> tuple[int, Callable[..., Result], str]:
    """Return the arity, the builtin and the doc comment for a function.

    Its parameters must be bound. One annotated as returning `bool` is a test. Any other has one
    more argument, which gets its result, or each value that it yields; None fails.
    """
    signature = inspect.signature(function)
    names = [
        parameter.name
        for parameter in signature.parameters.values()
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
    ]
    is_test = signature.return_annotation in (bool, "bool")
    unchanged = (None,) * len(names)

    def call(*arguments: Term) -> Result:
        given = arguments[: len(names)]
        if any(isinstance(argument, Var) for argument in given):
            raise instantiation_error()
        result = function(*given)
        if is_test or result is None:
            return bool(result)
        if isinstance(result, Iterator):
            return ((*unchanged, value) for value in result if value is not None)
        return *unchanged, result

    modes = [f"+{name.title().replace('_', '')}" for name in names] + ["?Result"] * (not is_test)
    lines = [f"%  {line}" for line in (inspect.getdoc(function) or "").splitlines()]
    doc = "\n".join([f"%! {function.__name__}({', '.join(modes)})", *lines]) if lines else ""
    return len(modes), call, doc
