"""A program with the files that it loads, for workers that cannot see the user's."""

import io
import os
import tempfile
import zlib
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from inference import Engine, Limits
from kb.sources import DataSource, Source, open_source
from repl.options import Setup

Mention = tuple[str, str, bool]  # the source that names a file, the name, and whether it is data


@dataclass(frozen=True)
class Parcel:
    """A rule file's text is in its `Source`. `data` has the other files, compressed, by path."""

    setup: Setup
    sources: tuple[Source, ...]
    found: dict[Mention, Source]
    data: dict[Path, bytes] = field(default_factory=dict)

    @classmethod
    def pack(cls, engine: Engine, setup: Setup, *, with_data: bool) -> "Parcel":
        """Load the sources into an empty engine, and return what does the same elsewhere."""
        engine.runtime.today = today = setup.today or date.today()
        parcel = cls(setup._replace(today=today), tuple(map(open_source, setup.sources)), {})
        parcel._load(engine)
        for source in (*parcel.sources, *parcel.found.values()) if with_data else ():
            if isinstance(source, DataSource) and source.path and not source.bundled:
                for path in filter(os.path.isfile, (source.path, _log_of(source.path))):
                    parcel.data[_real(path)] = zlib.compress(path.read_bytes(), 1)
        return parcel._moved({path: _real(path) for path in parcel._data_paths()})

    @property
    def size(self) -> int:
        """About how many bytes travel."""
        texts = (source.text for source in (*self.sources, *self.found.values()))
        return sum(map(len, texts)) + sum(map(len, self.data.values()))

    def unpack(self) -> Engine:
        """Return an engine with the program. Its warnings were given when it was packed."""
        setup = self.setup
        engine = Engine(
            stdin=io.StringIO(),
            stdout=io.StringIO(),
            stderr=io.StringIO(),
            notify=lambda _: None,
            limits=Limits(seconds=setup.timeout, inferences=setup.inferences, memory=setup.memory),
            safe=setup.safe,
            standard=setup.standard,
            today=setup.today,
        )
        with tempfile.TemporaryDirectory(prefix="hornbook-") as folder:
            places = {path: Path(folder, *path.parts[1:]) for path in self.data}
            for path, place in places.items():
                place.parent.mkdir(parents=True, exist_ok=True)
                place.write_bytes(zlib.decompress(self.data[path]))
            self._moved(places)._load(engine)
        return engine

    def _load(self, engine: Engine) -> None:
        engine.runtime.loader.found = self.found
        engine.load(*self.sources)

    def _data_paths(self) -> list[Path]:
        sources = (*self.sources, *self.found.values())
        return [each.path for each in sources if isinstance(each, DataSource) and each.path]

    def _moved(self, places: dict[Path, Path]) -> "Parcel":
        def moved(source: Source) -> Source:
            return replace(source, path=source.path and places.get(source.path, source.path))

        found = {mention: moved(source) for mention, source in self.found.items()}
        return replace(self, sources=tuple(map(moved, self.sources)), found=found)


def _real(path: Path) -> Path:
    """Return a full path that keeps the file's own name, which decides its format."""
    return path.parent.resolve() / path.name


def _log_of(database: Path) -> Path:
    """SQLite may keep the latest changes beside the database."""
    return Path(f"{database}-wal")
