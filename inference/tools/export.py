"""All the answers of chosen predicates, derived ones too, as relations to be written out."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from inference.error_messages import indicator_text
from inference.errors import PrologError
from inference.kernel.constants.layout import Shape
from inference.program.catalogue import own_doc, predicates
from inference.runtime.solutions import PLAIN, distinct_rows, variant_key
from inference.runtime.unknown_predicates import near_own_names
from kb.clauses import Key
from kb.errors import HornbookError
from kb.formats.relations import Relation
from kb.terms import Compound, Term, Var, variables
from kb.writer import letter_names, show, write_term

if TYPE_CHECKING:
    from inference.engine import Engine

EVERYTHING = "all"
WORKINGS = "kin_"  # how the names start that the bundled family rules keep to themselves
NAMED = re.compile(r"(?:'((?:[^']|'')*)'|([^\s,/']+))(?:\s*/\s*(\d+))?[\s,]*")


class NotEnumerable(HornbookError):
    """A predicate has no finite table of answers. The text says why."""


class Exporter:
    def __init__(self, engine: "Engine") -> None:
        self._runtime = engine.runtime
        known = predicates(self._runtime, "user")
        self._own = [(each.name, each.arity) for each in known if not each.builtin]

    def everything(self) -> list[Key]:
        """Return what the sources define, less the workings of bundled rules."""
        has_family = ("kin_tie", 5) in self._own
        hidden = ("$", WORKINGS) if has_family else "$"
        rules = (
            ("==>", 2) if any(form.is_forward for form in self._runtime.hooks.rule_forms) else None
        )
        return [key for key in self._own if not key[0].startswith(hidden) and key != rules]

    def chosen(self, text: str) -> list[Key]:
        """Return the predicates in a text such as `uncle/2, cousin`. A name means every arity."""
        text = text.strip().removeprefix("[").removesuffix("]").strip()
        if not text or NAMED.sub("", text):
            raise HornbookError(
                f"{text!r} is not a list of predicates; write uncle/2, uncle,aunt or {EVERYTHING}"
            )
        keys: list[Key] = []
        for quoted, bare, arity in NAMED.findall(text):
            name = bare or quoted.replace("''", "'")
            found = [key for key in self._own if key[0] == name and arity in ("", str(key[1]))]
            if not found:
                near = near_own_names(self._runtime, "user", (name, int(arity or -1)))
                advice = f"; did you mean {' or '.join(map(indicator_text, near))}?" if near else ""
                written = f"{show(name)}/{arity}" if arity else show(name)
                raise HornbookError(f"the sources define no predicate {written}{advice}")
            keys += found
        return list(dict.fromkeys(keys))

    def relations(
        self, keys: Sequence[Key], skip: Callable[[Key, str], None] | None, tick: Callable[[], None]
    ) -> Iterator[Relation]:
        """Yield each predicate's facts or distinct answers, calling `tick` for every one.

        With `skip`, which is told of it, one that cannot be enumerated without harm is left out.
        """
        for key in keys:
            try:
                yield self._relation(key, tick, is_asked_for=skip is None)
            except NotEnumerable as cause:
                if skip is None:
                    raise HornbookError(f"cannot export {indicator_text(key)}: {cause}") from None
                skip(key, str(cause))
            except PrologError as error:
                error.add_note(f"This happened while listing the answers of {indicator_text(key)}.")
                raise

    def _relation(self, key: Key, tick: Callable[[], None], is_asked_for: bool) -> Relation:
        runtime, (name, arity) = self._runtime, key
        doc = own_doc(runtime, "user", key)
        pred = runtime.linker.own(runtime.store.record("user", *key))
        is_data = not runtime.store.clauses(pred, Shape.OPEN)
        if not (is_asked_for or is_data) and doc and re.search(r"[(,]\s*[+@:]", doc.mode_line):
            raise NotEnumerable("its doc comment says that it needs an argument")
        # Two equal rows of a table, such as two payments of one amount, both count in a sum.
        identity = id if is_data else variant_key

        def check(row: Sequence[Term]) -> None:
            tick()
            if not PLAIN.issuperset(map(type, row)) and variables(list(row)):
                answer = Compound(name, tuple(row))
                names = letter_names(answer)
                text = write_term(answer, quoted=True, spacing=True, max_depth=8, names=names)
                raise NotEnumerable(f"the answer {text} has an unbound variable")

        wanted = [Var() for _ in range(arity)]
        goal = Compound(name, tuple(wanted)) if arity else Compound("once", (name,))
        search = runtime.search(goal, "user", wanted, runtime.limits, {})
        if not is_asked_for:
            search.forbid_effects()
        try:
            return Relation(name, arity, doc, distinct_rows(search, check, identity))
        except PrologError as error:
            match error.term:
                case Compound("error", ("has_effect", _)):
                    raise NotEnumerable("it has an effect, such as writing") from None
                case Compound("error", ("instantiation_error", _)) if not is_asked_for:
                    raise NotEnumerable("it needs an argument to be given") from None
            raise
