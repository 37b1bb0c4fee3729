"""Save what was told or asserted in a file, which then counts as its source."""

import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from inference.kernel.constants.layout import Clause, Pred
from inference.program.origins import LINE_BITS, LoadedSource
from inference.runtime.loading.clause_order import clauses_from
from inference.runtime.loading.source_lookup import identity
from inference.tools.editing.saved_text_edits import FORMAT, HEADER, SavedFile, format_of
from inference.tools.editing.settings import Settings
from inference.tools.editing.workspace import StoredClause, Workspace
from kb.errors import HornbookError
from kb.sources import MissingSource, Source, open_source
from kb.support.atomic_files import exclusively, write_atomically
from kb.writer import write_canonical


class ForeignFile(HornbookError):
    """The file to save to exists, and was not saved from here."""


@dataclass(frozen=True)
class SaveResult:
    """The result of a save.

    The file now has so many `clauses`, of which `merged` were first taken in from it. `undone` has
    the other files that would bring back clauses which have been taken out.
    """

    clauses: int
    merged: int
    undone: list[Source]


class Saver:
    """Saves a workspace, and remembers where it has saved what."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._runtime = workspace.runtime
        self._saved: set[tuple[str, str]] = set()  # each clause saved so far, with its module
        self._written: set[str] = set()  # the files saved so far
        self._superseded: set[str] = (
            set()
        )  # those whose clauses have been saved under a new name since
        self._settings: Settings = {}  # as they were last saved
        self._declared: set[int] = set()  # the predicates whose declarations have been saved

    def files(self) -> list[Source]:
        """Return the loaded files that were saved from here."""
        sources = (loaded.source for loaded in self._runtime.loader.sources())
        return [source for source in sources if source.path and format_of(source.text)]

    def outdated(self, but: Source | None = None) -> list[Source]:
        """Return the saved files that would bring back a clause which has been taken out."""
        return [
            source
            for source in self.files()
            if source is not but
            and identity(source) not in self._superseded
            and SavedFile(self._workspace, source, self._clauses(self._loaded(source))).dropped
        ]

    def is_current(self, name: str) -> bool:
        """Say whether a file is loaded, and has not changed since."""
        loaded = self._loaded(Source(name, "", Path(os.path.expanduser(name))))
        try:
            return loaded is not None and open_source(name).text == loaded.source.text
        except MissingSource:
            return False

    def copy(self) -> str:
        """Return the text of a new file with the unsaved clauses."""
        clauses = [*map(self._workspace.clause_at, self._workspace.unsaved())]
        text = SavedFile(self._workspace, Source("", HEADER), [])
        return text.with_clauses(
            clauses, self._own_declarations(), self._workspace.typed_settings(), []
        )

    def save(self, name: str, *, replace: bool = False) -> SaveResult:
        """Add what is unsaved to a saved file or a new one. Raises ForeignFile unless `replace`.

        What the file has is kept, but for clauses that were loaded from it and taken out since.
        With `replace`, only what the program holds is.
        """
        path = Path(os.path.expanduser(name))
        with exclusively(path):
            return self._save(Source(name, HEADER, path), replace)

    def _save(self, blank: Source, replace: bool) -> SaveResult:
        workspace, name = self._workspace, blank.label
        found = self._on_disk(blank, replace)
        loaded, merged = self._loaded(blank), 0
        if found and not replace and (not loaded or loaded.source.text != found.text):
            loaded, merged = self._merge(found, loaded)
        own, settings = self._clauses(loaded), workspace.typed_settings()
        clauses = [*map(workspace.clause_at, workspace.unsaved())]
        declared = self._own_declarations()
        if not found or identity(blank) in self._superseded:
            clauses = self._saved_elsewhere(blank) + clauses
        else:
            declared -= self._declared
        emptied = self._emptied(loaded.preds if loaded else set())
        base = loaded.source if loaded else blank
        marked = base.text if format_of(base.text) else HEADER + re.sub(r"\A#!", "% #!", base.text)
        if marked is not base.text:  # the user's own file, whose lines have all moved down
            own = [
                StoredClause(c.address, c.pred, c.rank, c.term, c.source, c.line + 1) for c in own
            ]
        in_front = self._in_front(clauses, own)
        ranks = {clause.rank for clause in in_front}
        stated = [clause for clause in clauses if clause.rank not in ranks]
        text = SavedFile(workspace, Source(name, marked), own).with_clauses(
            stated, declared | emptied, settings, in_front
        )
        assert blank.path is not None
        write_atomically(blank.path, text)
        self._runtime.linker.dynamic |= emptied
        loaded = self._load_saved(Source(name, text, blank.path), stated)
        for clause in in_front:
            self._saved.add(self._canonical(clause))
            workspace.assign_to_file(clause, loaded)
        self._declared |= declared | emptied
        self._settings = settings
        undone = [
            each.source for each in workspace.removed_counts() if not format_of(each.source.text)
        ]
        undone += self.outdated(but=loaded.source)
        return SaveResult(len(self._addresses(loaded)), merged, undone)

    def _merge(self, found: Source, before: LoadedSource | None) -> tuple[LoadedSource, int]:
        """Load what another session saved, keeping our changes. Count the clauses it adds."""
        workspace, gone = self._workspace, Counter[tuple[str, str]]()
        if before:
            gone = SavedFile(workspace, before.source, self._clauses(before)).gone
        typed = workspace.typed_settings()
        with workspace.loading():
            loaded = self._runtime.loader.load(found, "user")
        for subject, goal in typed.items():
            if goal is not self._settings.get(subject):
                self._runtime.once(goal)
        for clause in self._clauses(loaded) if gone else ():
            if gone[self._canonical(clause)]:
                gone[self._canonical(clause)] -= 1
                workspace.erase(clause)
        return loaded, self._drop_repeats(loaded)

    def _in_front(self, clauses: list[StoredClause], own: list[StoredClause]) -> list[StoredClause]:
        """Return the clauses that `asserta` has put before one that the file will not contain."""
        store = self._runtime.store
        first = [clause for clause in clauses if clause.rank < 0]
        stated = Counter(each.pred for each in [*clauses, *(each for each in own if each.source)])
        return [each for each in first if stated[each.pred] < store.get(each.pred, Pred.LIVE)]

    def _on_disk(self, target: Source, replace: bool) -> Source | None:
        """Return the saved file that is there already, if any. Refuse whatever else is."""
        assert target.path is not None
        if target.path.is_dir():
            raise HornbookError(f"cannot save to {target.label}: it is a folder")
        if not target.path.exists():
            return None
        try:
            text = open_source(target.path).text if target.path.is_file() else ""
        except MissingSource:
            text = ""
        version = format_of(text)
        if version and version <= FORMAT:
            return Source(target.label, text, target.path)
        if not replace:
            cause = "was saved by a later Hornbook" if version else "was not saved from here"
            raise ForeignFile(f"{target.label} {cause}")
        return None

    def _load_saved(self, source: Source, clauses: list[StoredClause]) -> LoadedSource:
        """Load a file that was just written, in place of the clauses that went into it."""
        runtime, store = self._runtime, self._runtime.store
        notify, runtime.on_note = runtime.on_note, lambda line: None
        # What its directives have asserted stays where it is.
        owner, asserting = self._loaded(source), list[range]()
        if owner:
            asserting, owner.asserting = owner.asserting, []
        try:
            owner = loaded = runtime.loader.load(source, "user", quiet=True)
        finally:
            runtime.on_note = notify
            if owner:
                owner.asserting = sorted(asserting + owner.asserting, key=lambda each: each.start)
        ranks = {clause.rank for clause in clauses}
        for pred in {clause.pred for clause in clauses}:
            for address in store.clauses(pred):
                if store.get(address, Clause.RANK) in ranks:
                    self._workspace.erase(self._workspace.clause_at(address))
        self._saved.update(map(self._canonical, clauses))
        self._superseded |= {identity(clause.source) for clause in clauses if clause.source}
        self._superseded.discard(identity(source))
        self._written.add(identity(source))
        return loaded

    def _own_declarations(self) -> set[int]:
        """Return the predicates that only this session has created or declared."""
        workspace, runtime = self._workspace, self._runtime
        in_files = {pred for loaded in runtime.origins.files for pred in loaded.preds}
        concluded = {*runtime.linker.discontiguous}  # whose rules are kept in another predicate
        if expert_system := workspace.expert_system:
            expert_system.refresh()
            concluded.update(expert_system.factor_holders)
        empty = self._emptied({*workspace.preds()} - in_files - concluded)
        return (workspace.declared() | empty) - workspace.declared_by_files

    def _emptied(self, preds: set[int]) -> set[int]:
        """Return the predicates with no clause left, except those forgotten and never called."""
        workspace = self._workspace
        return {
            pred
            for pred in preds
            if not self._runtime.store.get(pred, Pred.LIVE)
            and (pred not in workspace.forgotten or workspace.is_mentioned(pred))
        }

    def _saved_elsewhere(self, target: Source) -> list[StoredClause]:
        """Return what this session has saved in other files, which a new name takes along."""
        return [
            clause
            for source in self.files()
            if identity(source) in self._written - {identity(target)}
            for clause in self._clauses(self._loaded(source))
            if self._canonical(clause) in self._saved
        ]

    def _drop_repeats(self, loaded: LoadedSource) -> int:
        """Erase the unsaved clauses that a file has too, and return how many others it has."""
        forms = Counter(map(self._canonical, self._clauses(loaded)))
        for clause in [*map(self._workspace.clause_at, self._workspace.unsaved())]:
            if forms[self._canonical(clause)]:
                forms[self._canonical(clause)] -= 1
                self._workspace.erase(clause)
        return forms.total()

    def _canonical(self, clause: StoredClause) -> tuple[str, str]:
        return self._runtime.store.module(clause.pred), write_canonical(clause.term)

    def _loaded(self, source: Source) -> LoadedSource | None:
        everything = self._runtime.loader.sources()
        return next(
            (each for each in everything if identity(each.source) == identity(source)), None
        )

    def _addresses(self, loaded: LoadedSource) -> list[int]:
        """Return the clauses that a file states, or that its directives have put in front."""
        store = self._runtime.store
        return [
            clause
            for _, clauses in sorted(clauses_from(self._runtime, loaded).items())
            for clause in clauses
            if store.get(clause, Clause.ORIGIN) >> LINE_BITS == loaded.number
            or store.get(clause, Clause.RANK) < 0
        ]

    def _clauses(self, loaded: LoadedSource | None) -> list[StoredClause]:
        return [*map(self._workspace.clause_at, self._addresses(loaded))] if loaded else []
