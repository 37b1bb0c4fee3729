"""The modules of a program, with the syntax that each is read in."""

from collections.abc import Callable

from kb.clauses import Key
from kb.reader import Syntax


class Module:
    """A Prolog module: its syntax, exports and flags.

    One that is `closed` does not see what `user` defines.
    """

    def __init__(self, name: str, syntax: Syntax, closed: bool) -> None:
        self.name = name
        self.syntax = syntax
        self.closed = closed
        self.declared = False  # by a source's module/2
        self.exports: list[Key] = []
        self.operators: list[tuple[int, str, str]] = []  # that it exports
        self.from_library: set[Key] = set()  # that it has imported by name or with their library
        self.parent = "user"  # where a name that it lacks is looked for
        self.unknown: str | None = None  # the flag, unless it has its parent's
        self.unit_of: str | None = None  # the source whose test unit it holds


class Modules(dict[str, Module]):
    """A program's modules by name.

    Looking one up creates it if it is missing. The library's modules are `system` and those whose
    names have a `$`.
    """

    def __init__(self, is_exact: Callable[[], bool]) -> None:
        super().__init__()
        self._is_exact = is_exact

    def __missing__(self, name: str) -> Module:
        closed = name == "system" or name.startswith("$")
        syntax = Syntax(is_exact=self._is_exact)
        if not closed and name != "user":
            syntax.operators = self["user"].syntax.operators.copy()
        module = self[name] = Module(name, syntax, closed)
        return module

    def unknown(self, name: str) -> str:
        """Return the flag that says what calling an unknown predicate does in a module."""
        module = self[name]
        while not (module.unknown or module.closed or module.name == "user"):
            module = self[module.parent]
        return module.unknown or "error"

    def define_operator(self, module: str, priority: int, kind: str, name: str) -> None:
        """Define an operator in a module. One in `user` holds in all that are not closed."""
        self[module].syntax.operators.define(priority, kind, name)
        if module == "user":
            for other in self.values():
                if not other.closed:
                    other.syntax.operators.define(priority, kind, name)
