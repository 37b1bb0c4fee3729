"""Edit the text of a saved file: add clauses with their directives, and drop those taken out.

Saving again changes only those lines, so whatever was typed into the file by hand stays.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from inference.builtins.listing import is_made_up, table_declaration
from inference.kernel.constants.layout import Pred
from inference.runtime.loading.consult import is_translated
from inference.tools.editing.settings import QUOTES, Settings, subject_of
from inference.tools.editing.workspace import StoredClause, Workspace
from kb.clauses import Key, head_of, key_of, operands, unqualified
from kb.errors import HornbookError
from kb.listing import portray_clause
from kb.numerals import DecimalFraction, write_exact, write_number
from kb.operators import OperatorError, Operators
from kb.reader import Sentence, Syntax, read_next, read_sentences
from kb.sources import Source
from kb.terms import Compound, Term, compound, subterms, variables
from kb.writer import show, with_full_stop, write_canonical

FORMAT = 1
HEADER = f"% Saved by Hornbook, format {FORMAT}\n"
BLOCKS = {"if": 1, "begin_tests": 1, "endif": -1, "end_tests": -1}
Edit = tuple[int, int, str]  # from one offset to another, and what stands there instead


class ClauseWriter:
    """Writes clauses for a file that loads into `module`, with the directives it does not have."""

    def __init__(
        self, workspace: Workspace, syntax: Syntax, module: str, declared: set[str]
    ) -> None:
        self._workspace, self._runtime = workspace, workspace.runtime
        self._syntax, self._module, self._declared = syntax, module, declared
        self.changing_operators: set[object] = set()  # part way through the file

    def operators(self, clauses: list[StoredClause]) -> Iterator[str]:
        """Yield a directive for each of the program's own operators that the clauses need."""
        if own := sorted(set(self._syntax.operators) - set(Operators())):
            names: set[str] = set()
            for clause in clauses:
                brought = head_of(clause.term) if self._library_for(clause.pred) else None
                parts = (part for part in subterms(clause.term) if part is not brought)
                names.update(key[0] for part in parts if (key := key_of(part)))
            names -= self.changing_operators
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
        expert_system = self._workspace.expert_system
        for askable in expert_system.typed if expert_system else ():
            goal = askable.declaration(self._module)
            if write_canonical(goal) not in self._declared:
                yield self.directive(goal)

    def in_front(self, clause: StoredClause) -> str:
        """Return a directive that puts a clause before those of every file."""
        return self.directive(compound("asserta", self._qualified(clause.pred, clause.term)))

    def declarations(self, pred: int, group: list[StoredClause]) -> Iterator[str]:
        runtime, store = self._runtime, self._runtime.store
        asserted = any(not each.source and each.rank not in self._workspace.told for each in group)
        wanted = []
        library = self._library_for(pred)
        if library and group:
            wanted.append(
                compound("use_module", self._qualified(pred, compound("library", library)))
            )
        is_dynamic = asserted or pred in runtime.linker.dynamic or not store.get(pred, Pred.LIVE)
        if is_dynamic and library != "forward":
            wanted.append(
                compound("dynamic", self._qualified(pred, Compound("/", store.key(pred))))
            )
        if pred in runtime.linker.table_modes:
            wanted.append(
                compound("table", self._qualified(pred, table_declaration(runtime, pred)))
            )
        for goal in wanted:
            if write_canonical(goal) not in self._declared:
                text = show(goal.args[0], self._syntax.operators)
                text = f"({text})" if goal.functor == "use_module" else f" {text}"
                yield f":- {goal.functor}{text}.\n"

    def block(self, clauses: list[StoredClause]) -> str:
        return "".join(map(self._written, clauses))

    def decimals_flag(self, clauses: list[StoredClause]) -> str:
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

    def _qualified(self, pred: int, term: Term) -> Term:
        module = self._runtime.store.module(pred)
        return term if module == self._module else compound(":", module, term)

    def _written(self, clause: StoredClause) -> str:
        return self._text(self._qualified(clause.pred, clause.term), self._syntax.operators)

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
        if is_same and self.changing_operators.isdisjoint(used):
            return text
        return f"{with_full_stop(write_canonical(term, numeral))}\n"


def format_of(text: str) -> int | None:
    """Return the format that a text was saved in, or None if it was not saved from here."""
    mark = re.match(r"%\sSaved\sby\sHornbook,\sformat\s(\d{1,9})\b", text)
    return int(mark[1]) if mark else None


class FileClause(NamedTuple):
    """A clause as a sentence of the file has it."""

    sentence: Sentence
    module: str
    head: Term
    term: Term


class SavedFile:
    """A saved file as it was loaded, with those of its clauses that the program still `holds`."""

    def __init__(self, workspace: Workspace, source: Source, holds: list[StoredClause]) -> None:
        self._workspace = workspace
        self._runtime = workspace.runtime
        self._syntax = self._runtime.modules["user"].syntax
        self._text = source.text if source.text.endswith("\n") else f"{source.text}\n"
        self._declared: set[str] = set()  # what the directives declare, an item at a time
        self._spans: dict[tuple[str, Key | None], tuple[int, int]] = {}  # of each predicate
        self._module = "user"  # that the file's clauses go into
        self._end = 0  # of the last sentence
        self.dropped: list[Edit] = []
        self.gone: Counter[tuple[str, str]] = Counter()  # those clauses, each with its module
        lines: dict[int, list[StoredClause]] = defaultdict(list)
        self._last_settings: dict[
            tuple[object, ...], tuple[Term, Sentence]
        ] = {}  # the last of each setting
        store = self._runtime.store
        asserted: Counter[tuple[str, str]] = Counter()
        for clause in holds:
            if clause.source:
                lines[clause.line].append(clause)
            else:
                asserted[store.module(clause.pred), write_canonical(clause.term)] += 1
        sentences = [*self._sentences(replace(source, text=self._text))]
        sharing = Counter(sentence.place.line for sentence in sentences)
        # A test, a clause under `:- if` and one that is rewritten may have given the program no
        # clause, so they always stay.
        blocks = min(1, store.get(store.record("user", "term_expansion", 2), Pred.LIVE))
        stated: dict[int, list[FileClause]] = defaultdict(list)
        for sentence in sentences:
            self._end = self._line_end(sentence.end)
            match sentence.term:
                case Compound(":-" | "?-", (goal,)):
                    blocks += BLOCKS.get((key_of(goal) or [""])[0], 0)
                    self._note_declarations(goal)
                    if subject := subject_of(goal):
                        self._last_settings[subject] = goal, sentence
                    if isinstance(goal, Compound) and key_of(goal) == ("asserta", 1) and not blocks:
                        module, term = unqualified(goal.args[0], self._module)
                        asserted[form := (module, write_canonical(term))] -= 1
                        if asserted[form] < 0:
                            self.gone[form] += 1
                            self._drop(sentence, whole_line=self._text[sentence.start - 1] == "\n")
                case _ if not blocks:
                    stated[sentence.place.line].append(self._take(sentence))
        for line, clauses in stated.items():
            is_alone = sharing[line] == 1
            if is_alone and lines[line]:
                continue
            gone = clauses if is_alone else self._gone(clauses, lines[line])
            for sentence, module, _, term in gone:
                self.gone[module, write_canonical(term)] += 1
                self._drop(sentence, whole_line=is_alone and self._text[sentence.start - 1] == "\n")

    def with_clauses(
        self,
        clauses: list[StoredClause],
        declared: set[int],
        settings: Settings,
        in_front: list[StoredClause],
    ) -> str:
        """Return the text with these clauses added, and with what they need declared.

        Those `in_front` go before the clauses of other files.
        """
        store = self._runtime.store
        groups: dict[int, list[StoredClause]] = {pred: [] for pred in sorted(declared)}
        for clause in clauses:
            groups.setdefault(clause.pred, []).append(clause)
        writer = ClauseWriter(self._workspace, self._syntax, self._module, self._declared)
        edits, tail = list(self.dropped), []
        after_mark = self._text.index("\n") + 1
        stop = re.compile(r"(?m)^end_of_file\.").search(self._text, self._end)
        end = stop.start() if stop else len(self._text)
        every = [*clauses, *in_front]
        edits.append((after_mark, after_mark, writer.decimals_flag(every)))
        new = {key: goal for key, goal in settings.items() if not self._has(key, goal)}
        first = min((start for start, _ in self._spans.values()), default=len(self._text))
        writer.changing_operators = {
            key[1]
            for key, (_, sentence) in self._last_settings.items()
            if key[0] == "op" and (key in new or sentence.start > first)
        }
        edits.insert(0, (after_mark, after_mark, "".join(writer.operators(clauses))))
        for subject, goal in new.items():
            if subject[0] != "op":
                edits.append(self._setting(subject, writer.directive(goal), after_mark))
            elif not self._has(subject, goal):  # it must not change how the old text reads
                tail.append(writer.directive(goal))
        tail += writer.askables()
        for pred, group in groups.items():
            span = self._spans.get((store.module(pred), store.key(pred)))
            above = "".join(writer.declarations(pred, group))
            above += writer.block([each for each in group if each.rank < 0])
            below = writer.block([each for each in group if each.rank > 0])
            if span:
                edits += (span[0], span[0], above), (span[1], span[1], below)
            elif above or below:
                tail.append(f"\n{above}{below}")
        tail += map(writer.in_front, sorted(in_front, key=lambda each: -each.rank))
        edits.append((end, end, "".join(tail)))
        pieces: list[str] = []
        position = 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            pieces += self._text[position:start], text
            position = max(position, end)
        return "".join([*pieces, self._text[position:]])

    def _sentences(self, source: Source) -> Iterator[Sentence]:
        """Read the file with its own operators, which the program may have changed since."""
        syntax = copy(self._syntax)
        syntax.operators = syntax.operators.copy()
        for item in read_sentences(source, syntax):
            if isinstance(item, Sentence):
                match item.term:
                    case Compound(":-", (Compound("op", (int(priority), str(kind), str(name))),)):
                        with suppress(OperatorError):  # it is under an `:- if` that does not hold
                            syntax.operators.define(priority, kind, name)
                yield item

    def _has(self, subject: tuple[object, ...], goal: Term) -> bool:
        if subject in self._last_settings:
            return write_canonical(self._last_settings[subject][0]) == write_canonical(goal)
        return write_canonical(goal) in self._declared

    def _setting(self, subject: tuple[object, ...], directive: str, top: int) -> Edit:
        """Return the edit that puts a directive in place of the earlier one, or else at the top."""
        if (quote := QUOTES.get(str(subject[1]))) and quote in self._text:
            raise HornbookError(
                f"nothing was saved: the flag {subject[1]} would change what the file's quoted "
                "text means; save under a new name"
            )
        if subject in self._last_settings:
            sentence = self._last_settings[subject][1]
            return sentence.start, sentence.end, directive.removesuffix("\n")
        if subject[0] == "meta" and self._module != "user":
            top = self._end  # nothing may come before the file's module/2
        return top, top, directive

    def _take(self, sentence: Sentence) -> FileClause:
        """Return the clause that a sentence states, and count it in its predicate's span."""
        term = sentence.term
        if is_translated(term):
            term = self._workspace.translated(term)[0][0]
        module, term = unqualified(term, self._module)
        if isinstance(term, Compound) and head_of(term) is not term and term.args[1] == "true":
            term = term.args[0]
        module, head = unqualified(head_of(term), module)
        first, _ = self._spans.get((module, key_of(head)), (sentence.start, 0))
        self._spans[module, key_of(head)] = first, self._line_end(sentence.end)
        return FileClause(sentence, module, head, term)

    def _gone(self, stated: list[FileClause], held: list[StoredClause]) -> list[FileClause]:
        """Return those of a line's clauses that are no longer held.

        A body may be stored in another form, so a clause also stays if one with its head is held
        that no other accounts for.
        """
        store = self._runtime.store
        forms = [(store.module(each.pred), write_canonical(each.term)) for each in held]
        left, unmatched = Counter(forms), []
        for each in stated:
            if left[form := (each.module, write_canonical(each.term))]:
                left[form] -= 1
            else:
                unmatched.append(each)
        pairs = zip(held, forms, strict=True)
        heads = {write_canonical(head_of(each.term)) for each, form in pairs if left[form]}
        return [each for each in unmatched if write_canonical(each.head) not in heads]

    def _drop(self, sentence: Sentence, *, whole_line: bool) -> None:
        self.dropped.append((sentence.start, self._line_end(sentence.end, whole_line), ""))

    def _line_end(self, end: int, whole: bool = True) -> int:
        """Return the offset past the line that a sentence ends, or past it if more follows."""
        rest = re.compile(r"[ \t]*(?:%.*)?\n" if whole else r"[ \t]*").match(self._text, end)
        return rest.end() if rest else end

    def _note_declarations(self, goal: Term) -> None:
        match goal:
            case Compound("module", (str(module), _)):
                self._module = module
            case Compound("op", (priority, kind, names)):
                for name in names if isinstance(names, list) else [names]:
                    self._declared.add(write_canonical(compound("op", priority, kind, name)))
            case Compound("set_prolog_flag" | "askable", _):
                self._declared.add(write_canonical(goal))
            case Compound(functor, (items,)):
                for item in items if isinstance(items, list) else operands(items, ","):
                    self._declared.add(write_canonical(compound(functor, item)))
