"""Consult one rule file: add its clauses and run its directives, sentence by sentence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import repeat
from typing import Any, Protocol

from inference.errors import (
    Halt,
    PrologError,
    domain_error,
    permission_error,
)
from inference.kernel.clauses.bulk_loading import FactReader
from inference.kernel.constants.layout import Clause, Pred, Shape
from inference.program.origins import LINE_BITS, ClauseText, Inspection, LoadedSource
from inference.runtime.argument_checks import need_atom, need_indicator, need_list
from inference.runtime.error_locations import point_at
from inference.runtime.loading.directives import (
    ASKABLE,
    DECLARING,
    HARMLESS,
    LISTING,
    LOOKALIKES,
    NEEDS_NECK,
    Conditionals,
)
from inference.runtime.runtime_base import RuntimeBase
from inference.runtime.undecided import UndecidedError
from kb.clauses import goals, key_of, operands, unqualified
from kb.data_values import cells_in_words
from kb.diagnostics import Diagnostic, SourceError
from kb.doc_comments import NO_WORDS, has_sentences, read_clause_words
from kb.numerals import parse_numeral
from kb.reader import Sentence, Syntax, diagnose, read_sentences
from kb.reader.tokens import text_term
from kb.sources import DataSource, Source
from kb.templates import braced_fields
from kb.terms import Compound, Number, Term, Var, variables
from kb.writer import show

MAX_INCLUDES = 50  # deep
# After an error, only the directives that decide how the rest is read are run.
READING = {("op", 3), ("set_prolog_flag", 2), ("use_module", 1), ("use_module", 2)}
READING |= {("begin_tests", 1), ("begin_tests", 2), ("end_tests", 0), ("end_tests", 1)}
PREPARING = DECLARING | READING | ASKABLE
HOOKS = [(name, arity) for name in ("term_expansion", "goal_expansion") for arity in (2, 4)]
TRANSLATED = ("-->", "=>")
AT_A_TIME = 20_000  # facts, between which progress is shown and Ctrl-C is noticed


class Sources(Protocol):
    """What reading one source needs of the `Loader`."""

    script: bool

    def find(self, spec: Term) -> Source: ...

    def put_in_place(self, loaded: LoadedSource) -> None: ...


@cache
def _library_sentences(source: Source) -> list[Sentence | Diagnostic]:
    """Return a library file's sentences. Its syntax is standard, so all engines share them."""
    return list(read_sentences(source, Syntax()))


def is_translated(term: Term) -> bool:
    return isinstance(term, Compound) and term.functor in TRANSLATED and len(term.args) == 2


def expand(runtime: RuntimeBase, term: Term, module: str) -> tuple[list[Term], dict[Var, Var]]:
    """Apply term expansion and grammar translation to a term.

    Return the resulting clauses, and a map from their variables to the term's.
    """
    own, clauses = variables(term), Var()
    name = "$translate" if runtime.origins.inspection else "$expand"  # which runs no user's rule
    goal = Compound(name, (Compound(":", (module, term)), clauses))
    values = runtime.once(goal, "system", [clauses, *own])
    if values is None:
        return [term], {}
    pairs = zip(values[1:], own, strict=True)
    return need_list(values[0]), {new: old for new, old in pairs if isinstance(new, Var)}


class SourceReader:
    """Reads one rule file sentence by sentence, adding its clauses and running its directives."""

    def __init__(
        self,
        runtime: RuntimeBase,
        loader: Sources,
        loaded: LoadedSource,
        module: str,
        quiet: bool,
        inspection: Inspection | None,
    ) -> None:
        self._inspection = inspection
        self._is_reviewed = bool(inspection) or not loaded.source.bundled
        self._runtime, self._loader = runtime, loader
        self.loaded = loaded
        self.module = module
        self._quiet = quiet
        self._library = module.startswith("$")
        self._files = [loaded]  # the innermost is being read; the others include it
        self._problems: list[Diagnostic] = []
        self._deferred: list[tuple[Term, Source, Sentence]] = []
        self._conditionals = Conditionals()
        self._hooks: dict[str, list[int]] = {}  # the records that may expand a module's terms
        self._renamed: dict[Var, Var] = {}  # the variables of an expanded term, to the originals
        # A bundled file is read in standard syntax, with only what it asks for itself.
        self.own_syntax = Syntax(is_exact=runtime.modules["user"].syntax.is_exact)
        self.sets_exact = False  # it has set the flag `decimals` so
        self.units: list[Any] = []  # the open test units, each of which may `take` a clause
        self.sentence: Sentence
        self._fact: Sentence | None = None  # the latest that was stored just as it stands

    @property
    def source(self) -> Source:
        return self._files[-1].source

    def read(self) -> None:
        """Add the source's clauses and run its directives. Raises SourceError at the end."""
        has_begun = False
        for item in self._sentences():
            if isinstance(item, Diagnostic):
                if not self._conditionals.is_skipping:
                    self._complain(item)
                continue
            self.sentence = item
            if not has_begun:
                has_begun = True
                self._take_mark("begin_of_file")
            try:
                self._take(item)
            except SourceError as error:
                for diagnostic in error.diagnostics:
                    self._complain(diagnostic)
            except PrologError as error:
                self._complain(loading_error(error, self.source, item))
        if has_begun:
            self._take_mark("end_of_file")
        if self._conditionals.open and len(self._files) == 1:
            message, remedy = "an :- endif is missing", "add one for each :- if"
            self._complain(
                diagnose(
                    self.source, self.sentence, None, message, remedy=remedy, code="missing_endif"
                )
            )
        if not self._library:
            self._runtime.refresh()
        if self._problems and len(self._files) == 1:
            raise SourceError(self._problems)

    def _complain(self, error: Diagnostic) -> None:
        if self._inspection:
            self._inspection.errors.append(
                (self.source, replace(error, code=error.code or "load_error"))
            )
        else:
            self._problems.append(error)

    def _sentences(self) -> Iterable[Sentence | Diagnostic]:
        if self._library:
            return _library_sentences(self.source)
        return self._read_in_module()

    def _read_in_module(self) -> Iterator[Sentence | Diagnostic]:
        """Yield the sentences, each read in the syntax of the module that is then current."""
        module, source = self.module, self.source
        syntax = self.own_syntax if source.bundled and module == "user" else None
        position: int | None = 0
        while position is not None:
            start, position = position, None
            syntax = syntax or self._runtime.modules[module].syntax
            for item in read_sentences(
                source, syntax, start, skip=self._read_on, at_end=self._take_comments
            ):
                yield item
                if self.module != module and isinstance(item, Sentence):
                    module, position, syntax = self.module, item.end, None
                    break

    def _read_on(self, sentence: Sentence) -> int:
        """After a ground fact, let the kernel store those that follow. Return where it stopped."""
        if sentence is not self._fact or self._inspection or self.units:
            return sentence.end
        if self._is_expanding():
            return sentence.end
        syntax = self._runtime.modules[self.module].syntax
        if self.source.bundled and self.module == "user":
            syntax = self.own_syntax
        return read_fact_run(self._runtime, self._files[-1], self.module, syntax, sentence)

    def _is_expanding(self) -> bool:
        if self._library or self._inspection:
            return False
        store, imported = self._runtime.store, self._runtime.linker.imported
        if self.module not in self._hooks:
            owners = {self.module, self._runtime.modules[self.module].parent, "user"}
            self._hooks[self.module] = [store.record(x, *key) for x in owners for key in HOOKS]
        hooks = self._hooks[self.module]
        return any(map(store.get, hooks, repeat(Pred.LIVE))) or not imported.isdisjoint(hooks)

    def _take_mark(self, mark: str) -> None:
        """Let term_expansion/2 add clauses at the beginning or the end of the source."""
        if len(self._files) == 1 and self._is_expanding():
            try:
                clauses, self._renamed = expand(self._runtime, mark, self.module)
                for clause in clauses:
                    if clause != mark:
                        self._take_term(clause, self.sentence, is_reviewed=False)
            except PrologError as error:
                self._complain(loading_error(error, self.source, self.sentence))

    def _take(self, sentence: Sentence) -> None:
        term = sentence.term
        if sentence.comments and (self._inspection or not self._library):
            self._take_comments(sentence.comments)
        conditionals = self._conditionals
        if conditionals.follow(term, self._is_met):
            return
        if conditionals.open and conditionals.is_skipping:
            return
        if self._runtime.db.is_exact and not self._library:
            self._runtime.decimals.check_text(self.source.text[sentence.start : sentence.end], term)
        is_rewritten = self._is_expanding()
        if is_rewritten or is_translated(term):
            clauses, self._renamed = expand(self._runtime, term, self.module)
            for number, expanded in enumerate(clauses):
                self._take_term(
                    expanded, sentence, self._is_reviewed and not (is_rewritten or number)
                )
        else:
            self._take_term(term, sentence, self._is_reviewed)

    def _take_comments(self, comments: Sequence[str]) -> None:
        origins, loaded = self._runtime.origins, self._files[-1]
        origins.comments.append((self.module, tuple(comments)))
        loaded.is_documented = loaded.is_documented or has_sentences(comments)
        for comment in comments:
            for field in braced_fields(comment) if "{" in comment else ():
                if field.format == "words":
                    loaded.word_tables.update((self.module, name) for name in field.options)

    def _take_term(self, term: Term, sentence: Sentence, is_reviewed: bool) -> None:
        if isinstance(term, Compound) and term.functor in (":-", "?-") and len(term.args) == 1:
            if is_reviewed:
                self._runtime.origins.unchecked.append((self.source, sentence, self.module, 0))
            self._direct(term.args[0])
            return
        if self.units and self.units[-1].take(term, self.source, sentence):
            if is_reviewed:
                test = self._runtime.store.record(self.module, "test", 1)
                self._runtime.origins.unchecked.append((self.source, sentence, self.module, test))
            return
        runtime, loaded = self._runtime, self._files[-1]
        runtime.linker.is_reading = True
        try:
            origin = loaded.number << LINE_BITS | sentence.place.line
            clause = runtime.add_clause(term, self.module, origin)
        finally:
            runtime.linker.is_reading = False
        store = runtime.store
        pred, is_open = store.get(clause, Clause.OWNER), store.shape(clause) >= Shape.OPEN
        if is_reviewed and (
            is_open
            or self._inspection
            or (sentence.comments and "{" in "".join(sentence.comments))
            or (pred not in loaded.preds and key_of(term) in LOOKALIKES)
        ):
            runtime.origins.unchecked.append((loaded.source, sentence, self.module, pred))
        loaded.preds.add(pred)
        self._fact = None if is_open or runtime.hooks.form_of(pred) else sentence
        said = read_clause_words(sentence.comments) if sentence.comments else NO_WORDS
        if (is_open or any(said)) and not self._library:
            names = sentence.names
            if term is not sentence.term:
                names = tuple(self._renamed.get(each, each).name for each in variables(term))
            if said.reason:
                loaded.reasons.add(said.reason)
            note = ClauseText(names, said.reason, sentence.start, sentence.uses, *said[1:])
            runtime.origins.notes[store.get(clause, Clause.RANK)] = note

    def _is_met(self, condition: Term) -> bool:
        """Tell whether a `:- if` condition holds.

        An inspection takes it to be true if it is not safe to run.
        """
        may_run = not self._inspection or all(
            key_of(goal.term) in HARMLESS and not self._is_own(goal.module, goal.term)
            for goal in goals(condition, self.module)
        )
        return not may_run or self._holds(condition)

    def _is_own(self, module: str, goal: Term) -> bool:
        key = key_of(goal)
        return bool(key and self._runtime.linker.own(self._runtime.store.record(module, *key)))

    def _declare_only(self, directive: Term) -> None:
        """Run the goals of a directive that declare something, and none of the program's own."""
        for goal in operands(directive, ","):
            module, plain = unqualified(goal, self.module)
            key = key_of(plain)
            if key and (key in PREPARING or key[0] in LISTING) and not self._is_own(module, plain):
                self._run(goal, self.source, self.sentence)

    def _holds(self, goal: Term) -> bool:
        return self._runtime.once(goal, self.module) is not None

    def _direct(self, goal: Term) -> None:
        obey = self._runtime.hooks.directives.get(key_of(goal) or ("", 0))
        match goal:
            case Compound("module", (name, exports) | (name, exports, _)):
                self._declare_module(need_atom(name), need_list(exports))
            case Compound("include", (spec,)):
                self._include(self._loader.find(spec))
            case Compound(_, arguments) if obey and not self._is_own(self.module, goal):
                obey(self.module, *arguments)
            case _ if self._inspection and not self.source.bundled:
                self._declare_only(goal)
            case _ if self._quiet and key_of(goal) in ASKABLE and not self._problems:
                if not self._is_own(self.module, goal):
                    self._run(goal, self.source, self.sentence)
            case _ if (self._problems or self._quiet) and key_of(goal) not in READING:
                pass
            case _:
                self._run(goal, self.source, self.sentence)

    def _declare_module(self, name: str, exports: list[Term]) -> None:
        if not self._library:
            if name == "system" or name.startswith("$"):
                raise permission_error("redefine", "module", name)
            self.module = self.loaded.module = name
        module = self._runtime.modules[self.module]
        module.declared = True
        module.closed |= self.source.bundled
        module.exports, module.operators = [], []
        module.syntax.quotes = Syntax().quotes
        for export in exports:
            match export:
                case Compound("op", (int(priority), str(kind), names)):
                    self._run(export, self.source, self.sentence)
                    for each in names if isinstance(names, list) else [names]:
                        module.operators.append((priority, kind, need_atom(each)))
                case _:
                    module.exports.append(need_indicator(export, name)[1:])

    def _include(self, source: Source) -> None:
        if isinstance(source, DataSource):
            error = domain_error("rule_file", source.label)
            error.remedy = "load it with consult/1"
            raise error
        if len(self._files) > MAX_INCLUDES or any(source == each.source for each in self._files):
            raise permission_error("include", "file_within_itself", source.label)
        self._files[-1].included.append(self._runtime.origins.add(source, self.module))
        self._files.append(self._files[-1].included[-1])
        try:
            self.read()
        finally:
            self._files.pop()

    def _run(self, goal: Term, source: Source, sentence: Sentence) -> None:
        db, is_preparing = self._runtime.db, key_of(goal) in PREPARING
        if not is_preparing and not self._library:
            self._loader.put_in_place(self.loaded)
        start = db.generation
        try:
            with self._runtime.settling(is_held=is_preparing):
                holds = self._holds(goal)
            if not holds:
                failed = diagnose(source, sentence, None, "this goal failed", severity="warning")
                self._runtime.notify(str(failed))
        except UndecidedError as error:
            words = f"this goal is undecided, for want of {cells_in_words(error.cells)}"
            self._runtime.notify(str(diagnose(source, sentence, None, words, severity="warning")))
        except Halt:
            if self._loader.script:
                raise
            self._runtime.notify(f"note: {sentence.place}: halt is obeyed only by `hornbook run`")
        finally:
            if db.generation > start and not is_preparing and not self._library:
                db.generation += 1  # so that a span which encloses another ends later
                self.loaded.asserting.append(range(start + 1, db.generation))

    def defer(self, goal: Term) -> None:
        self._deferred.append((goal, self.source, self.sentence))

    def initialize(self) -> None:
        """Run the `initialization` goals, which wait for the end of the source."""
        for goal, source, sentence in [] if self._quiet else self._deferred:
            try:
                self._run(goal, source, sentence)
            except PrologError as error:
                raise SourceError([loading_error(error, source, sentence)]) from error


def read_fact_run(
    runtime: RuntimeBase, loaded: LoadedSource, module: str, syntax: Syntax, last: Sentence
) -> int:
    """Bulk-load the facts that follow `last`, and return the offset where they end.

    It takes only facts of predicates that the source has already defined.
    """
    label, text = loaded.source.label, loaded.source.text
    decimal = partial(_decimal, syntax)
    quoted = partial(text_term, form=syntax.double_quotes)
    reader = FactReader(runtime.pool.scratch_machine, text, decimal, quoted, syntax.operators.uses)
    origin = loaded.number << LINE_BITS | last.place.line + text.count("\n", last.start, last.end)
    name = runtime.db.atom(module)
    at = reader.read_facts(name, loaded.preds, last.end, origin, AT_A_TIME)
    if not reader.finished:
        try:
            while not reader.finished:
                runtime.progress(label, at, len(text))
                with runtime.loading_facts():
                    at = reader.read_facts(name, loaded.preds, at, reader.origin, AT_A_TIME)
        finally:
            runtime.progress(label, len(text), len(text))
    return at


def _decimal(syntax: Syntax, text: str) -> Number:
    if not syntax.is_exact():
        return float(text)
    return -parse_numeral(text[1:], True) if text[0] == "-" else parse_numeral(text, True)


def loading_error(error: PrologError, source: Source, sentence: Sentence) -> Diagnostic:
    """Return the error of a clause that cannot be added, or of a directive."""
    found = error.diagnostic or point_at(error, source, sentence, None)
    match sentence.term, error.term:
        case Compound(":-", (Compound(name, (_, _, *_) as listed),)), _ if name in LISTING:
            remedy = f"write :- {name} {', '.join(map(show, listed))}."
            message = f"{name} takes its predicates without brackets"
            return replace(found, message=message, remedy=remedy, code="bracketed_declaration")
        case term, _ if key_of(term) in LOOKALIKES:
            return replace(found, remedy=NEEDS_NECK, code="directive_as_fact")
        case Compound(",", _), _:
            message = "commas join these facts"
            remedy = "end each with a full stop, or put :- after the head of a rule"
            return replace(found, message=message, remedy=remedy, code="joined_facts")
        case _, Compound("error", (Compound("existence_error", ("source_sink", _)), _)):
            return replace(found, code="missing_source")
        case _, Compound("error", (Compound("permission_error", ("modify", *_)), _)) if key_of(
            sentence.term
        ) != (":-", 1):
            return replace(found, remedy=found.remedy or "choose another name", code="built_in")
    return replace(found, code=found.code or "load_error")
