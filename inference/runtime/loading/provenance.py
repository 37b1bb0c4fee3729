"""The files that an engine's program came from."""

import os

from inference.engine import Engine


def is_source(engine: Engine, path: str) -> bool:
    """Tell whether a file was loaded, under any name, by the user or by another source."""
    return os.path.isfile(path) and any(
        file.source.path and file.source.path.exists() and file.source.path.samefile(path)
        for file in engine.runtime.origins.files
    )
