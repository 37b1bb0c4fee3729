"""Build a program again in a new runtime, so that checking or testing it changes nothing.

The copy has the program's files as they are now, a source called `told` with the clauses that came
from no file, and the predicates that Python has defined.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from inference.program.origins import LoadedSource
from inference.runtime import python
from inference.runtime.loading.source_lookup import identity
from inference.runtime.runtime import Runtime
from inference.runtime.solver import Console
from inference.tools.editing.saving import Saver
from inference.tools.editing.workspace import Workspace
from kb.errors import UsageError
from kb.sources import Source, SourceName, open_source, reopen, rules_folder

TOLD = "told"  # the label of the source with the clauses that came from no file


class ProgramCopy:
    """The program of an `original` runtime, with `more` sources added or in place of its own."""

    def __init__(self, original: Runtime, more: Iterable[SourceName] = ()) -> None:
        self._original = original
        self._modules: dict[str, str] = {}  # by identity, for the sources that are not for `user`
        added = [_opened(each) for each in more]
        with original.lock:
            sources = [*self._loaded_sources(), *self._told(), *added]
        self.sources = list({identity(source): source for source in sources}.values())

    def new_runtime(
        self, console: Console, notify: Callable[[str], None], kind: type[Runtime] = Runtime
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


def _opened(name: SourceName) -> Source:
    if not isinstance(name, str | os.PathLike | Source):
        raise UsageError(f"a source is a name, a path or a Source, not {name!r:.60}")
    return name if isinstance(name, Source) else open_source(name)


def _is_of_program(loaded: LoadedSource) -> bool:
    """Leave out the library and the chess rules, which are loaded again by what needs them."""
    source = loaded.source
    if loaded.into == "user" or not source.bundled:
        return True
    return bool(source.path) and not any(is_bundled_in(source, it) for it in ("library", "chess"))


def _current(source: Source) -> Source:
    return reopen(source) if source.path and not source.bundled else source
