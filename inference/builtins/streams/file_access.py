"""All of a program's access to the file system passes here, where `--safe` refuses it."""

import errno
import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedIOBase
from typing import cast

from inference.builtins.streams.input_streams import FileInput
from inference.builtins.streams.output_streams import FileOutput
from inference.builtins.streams.rerun_files import Use
from inference.builtins.streams.stream_table import Streams
from inference.errors import PrologError, domain_error, standard_error, type_error
from inference.runtime.argument_checks import any_text, need_bound
from inference.runtime.runtime import Runtime
from kb.clauses import operands
from kb.terms import Compound, Term

FILE_MODES = {"read": "rb", "write": "wb", "append": "ab", "update": "r+b"}
USES: dict[str, "Use"] = {"read": "read", "append": "append", "write": "change", "update": "change"}
DENIED = (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOTEMPTY)


def need_name(spec: Term) -> str:
    """Return the text of a file's name, which may be written `folder/file`."""
    pieces = []
    for piece in operands(spec, "/"):
        text = None if isinstance(need_bound(piece), int | float) else any_text(piece)
        if text is None:
            raise type_error("text", spec)
        pieces.append(text)
    return "/".join(pieces)


def _error(name: str, arguments: tuple[Term, ...], remark: str) -> PrologError:
    return standard_error(Compound(name, arguments), remark)


def path_of(runtime: Runtime, name: str) -> str:
    """Return the path for a file name, relative to the engine's working folder."""
    return name and os.path.join(runtime.folder, os.path.expanduser(name))


def working_path(runtime: Runtime, path: str, use: Use = "read") -> str:
    """Return the path to use for a file: its own, or during an interview that of its copy."""
    copies = Streams.of(runtime).copies
    return copies.path_for(path, use) if copies else path


@contextmanager
def accessing_file(
    runtime: Runtime, spec: Term, action: str = "access", kind: str = "file"
) -> Iterator[str]:
    """Yield the path that a term names, and turn the block's OS errors into Prolog errors.

    A safe engine raises a permission error instead.
    """
    name = need_name(spec)
    if runtime.safe:
        raise _error("permission_error", (action, kind, spec), "safe mode allows no use of files")
    try:
        yield path_of(runtime, name)
    except ValueError:
        raise domain_error("file_name", spec) from None
    except OSError as error:
        cause = error.strerror or str(error)
        if error.errno in DENIED:
            raise _error("permission_error", (action, kind, spec), cause) from None
        if error.errno in (errno.EMFILE, errno.ENFILE):
            raise _error("resource_error", ("max_files",), cause) from None
        raise _error("existence_error", (kind, spec), cause) from None


def open_file(runtime: Runtime, spec: Term, mode: str) -> FileInput | FileOutput:
    """Return a new stream on a file. One left open is closed when the engine or Python ends."""
    with accessing_file(runtime, spec, "open", "source_sink") as path:
        used = working_path(runtime, path, USES[mode])
        how = "wb" if mode == "update" and not os.path.exists(used) else FILE_MODES[mode]
        file = cast(BufferedIOBase, open(used, how))  # noqa: SIM115 - the program closes it
        streams = Streams.of(runtime)
        first = streams.writer("user_output") if mode != "read" and _is_console(file) else None
        stream = FileInput(file, streams.room) if mode == "read" else FileOutput(file, mode, first)
    weakref.finalize(stream, _close_quietly, file)
    stream.file_name = path
    stream.reposition = stream.reposition or (mode != "read" and file.seekable())
    return streams.add(stream)


def _is_console(file: BufferedIOBase) -> bool:
    """Tell whether a file is standard output or error under a name, as /dev/stdout."""
    with suppress(OSError):  # they may be closed
        return any(os.path.sameopenfile(file.fileno(), number) for number in (1, 2))
    return False


def _close_quietly(file: BufferedIOBase) -> None:
    with suppress(OSError):  # there is no program left to tell
        file.close()
