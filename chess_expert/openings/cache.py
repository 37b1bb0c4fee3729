"""Atlases kept on disk under a digest of their sources. A cache that fails only costs time."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256

from platformdirs import user_cache_path

from chess_expert.openings.atlas import Atlas
from kb.atomic_files import write_atomically

FORMAT = 1  # raise it when an atlas, or the way that one is made, changes
KEPT = 8  # files


def cached(sources: object, make: Callable[[], Atlas]) -> Atlas:
    """Return the atlas of `sources`, which JSON can hold. A file starts with its own checksum."""
    digest = sha256(json.dumps([FORMAT, sources]).encode()).hexdigest()
    folder = user_cache_path("hornbook") / "openings"
    path = folder / f"{digest[:32]}.v{FORMAT}"
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == sha256(data).hexdigest().encode():
            return Atlas(**json.loads(data))
    atlas = make()
    data = json.dumps(vars(atlas)).encode()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(path, sha256(data).hexdigest().encode() + b"\n" + data)
        for old in sorted(folder.glob("*.v*"), key=lambda file: file.stat().st_mtime)[:-KEPT]:
            old.unlink()
    return atlas
