"""The table of builtins, which feeds the machine, help, completion and the checks."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeVar

from kb.clauses import Key
from kb.doc_comments import Doc, read_docs
from kb.terms import Term

Row = tuple[Term | None, ...]
Result = bool | Row | list[Row] | Iterator[Row]
Function = TypeVar("Function", bound=Callable[..., Result])

# The modules of this package that declare builtins. A name is looked for in each in turn, so the
# later ones are imported only by programs that need them.
MODULES = (
    "inference.builtins.primitives",
    "inference.builtins.declarations",
    "inference.builtins.consulting",
    "inference.builtins.importing",
    "inference.builtins.running",
    "inference.builtins.output",
    "inference.builtins.atoms",
    "inference.explain.people_builtins",
    "inference.builtins.substrings",
    "inference.builtins.flags",
    "inference.builtins.predicates",
    "inference.builtins.numbers",
    "inference.builtins.characters",
    "inference.builtins.parsing",
    "inference.builtins.chance",
    "inference.builtins.clock",
    "inference.builtins.dates",
    "inference.builtins.calendar",
    "inference.builtins.reading",
    "inference.builtins.character_io",
    "inference.builtins.opening",
    "inference.builtins.stream_properties",
    "inference.builtins.listing",
    "inference.builtins.reporting",
    "inference.builtins.files",
    "inference.tools.test.builtins",
    "inference.forward.builtins",
    "inference.expert.interview_builtins",
    "inference.expert.certainty_builtins",
)


class Builtin(NamedTuple):
    """A predicate and the function behind it.

    A `kernel` function gets the machine. Any other gets the arguments as terms, after the
    runtime if it is of that `kind`, and returns a `Result`. A `pure` one has no effects.
    """

    mode: str
    function: Callable[..., Any]
    text: str
    kind: Literal["kernel", "runtime", "plain"]
    pure: bool
    finite: bool = True  # cyclic arguments are an error, rather than cut off

    @property
    def meta(self) -> tuple[Term, ...]:
        """For each argument: how many more a goal takes, `:` if it needs the module, else `?`."""
        marks = [parameter[0] for parameter in _split(self.mode)[1]]
        return tuple(int(mark) if mark.isdigit() else ":" if mark == ":" else "?" for mark in marks)

    @property
    def reads_outside(self) -> bool:
        """Whether its answers rest on files or on the clock."""
        is_of_files = self.function.__module__ == "inference.builtins.files" and not self.pure
        return is_of_files or _split(self.mode)[0] in ("open", "see", "today", "get_time")

    @property
    def doc(self) -> Doc | None:
        lines = [f"%! {re.sub(r'(?<=[( ])[0-9](?=[A-Z])', ':', self.mode)}"]
        lines += [f"%  {line.strip()}" for line in self.text.splitlines()]
        return next(iter(read_docs(lines)), None)


_DECLARED: dict[Key, Builtin] = {}


def _split(mode: str) -> tuple[str, list[str]]:
    name, _, parameters = mode.rpartition("(") if mode.endswith(")") else (mode, "", "")
    return name.strip("'"), parameters[:-1].split(", ") if parameters else []


def declare(entry: Builtin) -> None:
    name, parameters = _split(entry.mode)
    _DECLARED[name, len(parameters)] = entry


def builtin(
    mode: str, *, pure: bool = False, finite: bool = True
) -> Callable[[Function], Function]:
    """Declare a function as the predicate of a mode line, such as `atom_length(+Atom, ?Length)`.

    Its docstring is the predicate's description. An argument marked `:`, or with a digit if it is
    a goal, arrives as `Module:Term`. A first parameter named `runtime` gets the `Runtime`.
    """

    def decorate(function: Function) -> Function:
        wants_runtime = function.__code__.co_varnames[:1] == ("runtime",)
        kind: Literal["runtime", "plain"] = "runtime" if wants_runtime else "plain"
        declare(Builtin(mode, function, function.__doc__ or "", kind, pure, finite))
        return function

    return decorate


def find_builtin(key: Key) -> Builtin | None:
    for module in MODULES:
        if key in _DECLARED:
            break
        import_module(module)
    return _DECLARED.get(key)


@cache
def all_builtins() -> dict[Key, Builtin]:
    find_builtin(("", -1))
    return dict(_DECLARED)
