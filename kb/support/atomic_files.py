"""Write a file atomically, so that it is never seen half written, and lock it against others."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if sys.platform != "win32":
    import fcntl

if TYPE_CHECKING:
    pass


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace a file with `content`, text as UTF-8, or leave it as it was and raise OSError.

    The file keeps its permissions, and a link keeps pointing at it. What is not a regular file,
    such as a pipe, is written to and not replaced.
    """
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)
        else:
            target = Path(os.path.realpath(path))
            with replacing(target, draft_beside(target)) as file:
                file.write(data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def draft_beside(target: Path) -> Path:
    """Return a name for a temporary file in the folder of `target`."""
    return target.with_name(f".hornbook-{os.urandom(8).hex()}.tmp")


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Lock a file during a block, against others who use this function.

    The lock is on the folder that really holds it, since writing replaces the file and a link may
    lead to it. It leaves nothing behind, and must not be nested. Windows has no such lock.
    """
    if sys.platform == "win32":
        yield
        return

    try:
        folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


@contextmanager
def replacing(target: Path, draft: Path) -> Iterator[BinaryIO]:
    """Write a new file `draft`, which takes the place of `target` unless the block fails."""
    mode = None
    with suppress(FileNotFoundError), target.open("r+b") as old:  # a read-only file refuses here
        mode = stat.S_IMODE(os.fstat(old.fileno()).st_mode)
    with draft.open("xb") as file:
        own = os.fstat(file.fileno())

        def is_ours() -> bool:  # another writer of `target` may have begun a draft of this name
            return draft.exists() and os.path.samestat(own, draft.stat())

        try:
            if mode is not None:
                draft.chmod(mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if not is_ours():
                raise OSError(errno.EBUSY, "another command is writing it too", str(draft))
            file.close()
            draft.replace(target)
        finally:
            is_left = is_ours()
            with suppress(OSError):  # a write that failed is being reported
                file.close()
            if is_left:
                draft.unlink()


def is_same_file(path: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    """Tell whether two names lead to one file, or would if it existed."""
    if os.path.exists(path) and os.path.exists(other):
        return os.path.samefile(path, other)
    return os.path.realpath(path) == os.path.realpath(other)


def is_replaceable(path: str) -> bool:
    """Tell whether a path is a regular file or is free. A pipe or device cannot be replaced."""
    return os.path.isfile(path) or not os.path.exists(path)
