"""The text that a save adds to a file: clauses, after the directives that they need."""

from collections.abc import Iterator

from inference import expert
from inference.builtins.listing import is_made_up, table_declaration
from inference.kernel.constants.layout import Pred
from inference.tools.editing.workspace import Held, Workspace
from kb.clauses import head_of, key_of
from kb.listing import portray_clause
from kb.numerals import DecimalFraction, write_exact, write_number
from kb.operators import Operators
from kb.reader import Sentence, Syntax, read_next
from kb.terms import Compound, Term, compound, subterms, variables
from kb.writer import show, with_full_stop, write_canonical


class Additions:
    """For a file whose clauses go into `module`. `declared` has the directives that it has."""

    def __init__(
        self, workspace: Workspace, syntax: Syntax, module: str, declared: set[str]
    ) -> None:
        self._workspace, self._runtime = workspace, workspace.runtime
        self._syntax, self._module, self._declared = syntax, module, declared
        self.unsteady: set[object] = set()  # operators that change part way through the file

    def operators(self, clauses: list[Held]) -> Iterator[str]:
        """Yield a directive for each of the program's own operators that the clauses need."""
        if own := sorted(set(self._syntax.operators) - set(Operators())):
            names: set[str] = set()
            for clause in clauses:
                brought = head_of(clause.term) if self._library_for(clause.pred) else None
                parts = (part for part in subterms(clause.term) if part is not brought)
                names.update(key[0] for part in parts if (key := key_of(part)))
            names -= self.unsteady
            for operator in own:
                goal = Compound("op", operator)
                if operator[2] in names and write_canonical(goal) not in self._declared:
                    yield self.directive(goal)

    def directive(self, goal: Term) -> str:
        self._declared.add(write_canonical(goal))
        if key_of(goal) in (("op", 3), ("meta_predicate", 1)):
            return f":- {show(goal, Operators())}.\n"
        return self._text(compound(":-", goal), Operators())

    def askables(self) -> Iterator[str]:
        """Yield a directive for each question that a goal has declared."""
        expertise = expert.ExpertSystem.find(self._runtime)
        for askable in expertise.typed if expertise else ():
            goal = askable.declaration(self._module)
            if write_canonical(goal) not in self._declared:
                yield self.directive(goal)

    def in_front(self, clause: Held) -> str:
        """Return a directive that puts a clause before those of every file."""
        return self.directive(compound("asserta", self._placed(clause.pred, clause.term)))

    def declarations(self, pred: int, group: list[Held]) -> Iterator[str]:
        runtime, store = self._runtime, self._runtime.store
        asserted = any(not each.source and each.rank not in self._workspace.told for each in group)
        wanted = []
        library = self._library_for(pred)
        if library and group:
            wanted.append(compound("use_module", self._placed(pred, compound("library", library))))
        is_dynamic = asserted or pred in runtime.linker.dynamic or not store.get(pred, Pred.LIVE)
        if is_dynamic and library != "forward":
            wanted.append(compound("dynamic", self._placed(pred, Compound("/", store.key(pred)))))
        if pred in runtime.linker.table_modes:
            wanted.append(compound("table", self._placed(pred, table_declaration(runtime, pred))))
        for goal in wanted:
            if write_canonical(goal) not in self._declared:
                text = show(goal.args[0], self._syntax.operators)
                text = f"({text})" if goal.functor == "use_module" else f" {text}"
                yield f":- {goal.functor}{text}.\n"

    def block(self, clauses: list[Held]) -> str:
        return "".join(map(self._written, clauses))

    def decimals_flag(self, clauses: list[Held]) -> str:
        """Return the directive, if the file needs one to mean by its numbers what is meant here."""
        decimals, terms = self._runtime.decimals, [clause.term for clause in clauses]
        is_needed = decimals.is_from_goal or any(
            type(part) is DecimalFraction or (key_of(part) == ("/", 2) and decimals.decision)
            for part in subterms(terms)
        )
        goal = compound("set_prolog_flag", "decimals", decimals.decision or "exact")
        is_new = is_needed and write_canonical(goal) not in self._declared
        return f":- {show(goal, Operators())}.\n" if is_new else ""

    def _library_for(self, pred: int) -> str | None:
        """Return the library that makes rules of a predicate's clauses, and brings its operator."""
        form = self._runtime.hooks.form_of(pred)
        return form.library if form else None

    def _placed(self, pred: int, term: Term) -> Term:
        module = self._runtime.store.module(pred)
        return term if module == self._module else compound(":", module, term)

    def _written(self, clause: Held) -> str:
        return self._text(self._placed(clause.pred, clause.term), self._syntax.operators)

    def _text(self, term: Term, operators: Operators) -> str:
        """Return a sentence as a listing shows it, unless that would not read back the same."""
        if term == "end_of_file":  # which alone would hide all that follows it
            return "end_of_file :- true.\n"
        names = {each: each.name for each in variables(term) if not is_made_up(each.name)}
        numeral = write_exact if self._runtime.db.is_exact else write_number
        text = portray_clause(term, operators, names=names, numeral=numeral)
        again, canonical = read_next(text, 0, self._syntax)[0], write_canonical(term, numeral)
        is_same = isinstance(again, Sentence) and write_canonical(again.term, numeral) == canonical
        used = (key[0] for part in subterms(term) if (key := key_of(part)))
        if is_same and self.unsteady.isdisjoint(used):
            return text
        return f"{with_full_stop(write_canonical(term, numeral))}\n"
