"""Build a program again in a new runtime, so that checking or testing it changes nothing.

The copy has the program's files as they are now, a source called `told` with the clauses that came
from no file, and the predicates that Python has defined.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from inference.kernel.clauses.updates import erase
from inference.kernel.constants.layout import Clause, Pred
from inference.program.origins import LoadedSource
from inference.runtime import python
from inference.runtime.loading.source_lookup import identity
from inference.runtime.runtime import Runtime
from inference.runtime.runtime_base import StandardStreams
from inference.tools.editing.saving import Saver
from inference.tools.editing.workspace import Workspace
from kb.sources import Source, SourceName, open_source, reopen, rules_folder
from kb.terms import Compound
from kb.writer import write_canonical

TOLD = "told"  # the label of the source with the clauses that came from no file


class ProgramCopy:
    """Rebuilds the program of an `original` runtime in another.

    The sources in `more` are added, or replace those of the same file.
    """

    def __init__(self, original: Runtime, more: Iterable[SourceName] = ()) -> None:
        self._original = original
        self._modules: dict[str, str] = {}  # by identity, for the sources that are not for `user`
        added = [each if isinstance(each, Source) else open_source(each) for each in more]
        self._added = set(map(identity, added))
        with original.lock:
            sources = [*self._loaded_sources(), *self._told(), *added]
        self.sources = list({identity(source): source for source in sources}.values())

    def new_runtime(
        self, console: StandardStreams, notify: Callable[[str], None], kind: type[Runtime] = Runtime
    ) -> Runtime:
        """Return a runtime with the original's options and Python predicates, and no clauses."""
        original = self._original
        runtime = kind(console, notify, original.limits, original.safe, original.standard)
        runtime.today = original.today
        if original.decimals.decision:
            runtime.decimals.decide(original.decimals.decision, original.decimals.cause)
        python.copy_predicates(original, runtime)
        return runtime

    def load(self, runtime: Runtime, sources: Sequence[Source], default: str = "user") -> None:
        """Load some of the sources, each into the module that the original has it in."""
        groups: dict[str, list[Source]] = {module: [] for module in self._modules.values()}
        for source in sources:
            groups.setdefault(self._modules.get(identity(source), default), []).append(source)
        for module, group in groups.items():
            runtime.loader.load_all(group, module)

    def repeat_changes(self, runtime: Runtime) -> None:
        """Take out of a loaded copy what was retracted, and put in front what `asserta` did."""
        original, store = self._original, runtime.store
        with original.lock:
            files = [each for each in original.origins.files if each.is_current]
            unchanged = {identity(each.source) for each in files if not _is_edited(each.source)}
            unchanged = (unchanged - self._added) | {TOLD}
            for pred in original.store.own_preds():
                clauses = original.store.clauses(pred)
                ranks = [original.store.get(clause, Clause.RANK) for clause in clauses]
                copied = store.record(original.store.module(pred), *original.store.key(pred))
                if store.get(copied, Pred.LIVE) != len(clauses) or min(ranks, default=0) < 0:
                    self._match(runtime, copied, clauses, unchanged)

    def _match(self, runtime: Runtime, pred: int, clauses: list[int], unchanged: set[str]) -> None:
        """Make a predicate of the copy have these clauses, as far as its files are `unchanged`."""
        theirs, store = self._original.store, runtime.store
        in_front = [each for each in clauses if theirs.get(each, Clause.RANK) < 0]
        wanted = deque(write_canonical(theirs.term(each)) for each in clauses[len(in_front) :])
        texts = {each: write_canonical(store.term(each)) for each in store.clauses(pred)}
        surplus = Counter(texts.values()) - Counter(wanted)
        for clause, text in texts.items():
            source = runtime.origins.source(store.get(clause, Clause.ORIGIN))
            if wanted and wanted[0] == text:
                wanted.popleft()
            elif surplus[text] and (not source or identity(source) in unchanged):
                surplus[text] -= 1
                erase(runtime.db, clause)
        for clause in reversed(in_front):
            stored = runtime.uncertain.as_stored(theirs.term(clause))
            runtime.once(Compound("asserta", (stored,)), store.module(pred))

    def _loaded_sources(self) -> list[Source]:
        loader = self._original.loader
        everything = loader.sources()
        declared = {loaded.module for loaded in everything}
        sources = []
        for loaded in filter(_is_of_program, everything):
            sources.append(_current(loaded.source))
            if loaded.into != "user" and loaded.into not in declared:
                self._modules[identity(loaded.source)] = loaded.into
        if self._original.safe:  # where rules may read only the tables that were named
            labels = {source.label for source in sources}
            sources += [
                reopen(each) for each in loader.named_data.values() if each.label not in labels
            ]
        return sources

    def _told(self) -> list[Source]:
        workspace = Workspace.find(self._original) or Workspace(self._original)
        is_needed = workspace.unsaved() or workspace.declared() - workspace.declared_by_files
        return [Source(TOLD, Saver(workspace).copy())] if is_needed else []


def program_sources(runtime: Runtime, more: Iterable[SourceName] = ()) -> list[Source]:
    """Return the sources that would build a program again, and then `more`."""
    return ProgramCopy(runtime, more).sources


def is_bundled_in(source: Source, folder: str) -> bool:
    """Tell whether a source is in one of the folders of Hornbook's own rules."""
    return Path(identity(source)).is_relative_to((rules_folder() / folder).resolve())


def _is_of_program(loaded: LoadedSource) -> bool:
    """Tell whether a source belongs in a copy.

    The library and the chess rules do not, since whatever needs them loads them again.
    """
    source = loaded.source
    if loaded.into == "user" or not source.bundled:
        return True
    return bool(source.path) and not any(is_bundled_in(source, it) for it in ("library", "chess"))


def _is_edited(source: Source) -> bool:
    return _current(source) != source


def _current(source: Source) -> Source:
    return reopen(source) if source.path and not source.bundled else source
