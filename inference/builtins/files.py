"""Builtins for files, folders and their names."""

import glob
import os
from itertools import product

from inference.builtins.streams.file_access import accessing_file, need_name, path_of, working_path
from inference.builtins.streams.option_lists import FINDING, need_boolean, need_choice, read_options
from inference.builtins.streams.stream_table import Streams
from inference.errors import existence_error
from inference.program.builtin_registry import Effect, Result, builtin
from inference.runtime.argument_checks import need_list, need_text
from inference.runtime.runtime import Runtime
from kb.support import deferred
from kb.terms import Term, Var

ACCESS = {"read": os.R_OK, "execute": os.X_OK, "search": os.X_OK, "exist": os.F_OK}
ACCESS_MODES = (*ACCESS, "write", "append", "none")


@builtin("exists_file(+File)", also=Effect.READS_OUTSIDE)
def exists_file(runtime: Runtime, file: Term) -> Result:
    """File exists, and is not a folder."""
    with accessing_file(runtime, file) as path:
        return os.path.isfile(working_path(runtime, path, "find"))


@builtin("exists_directory(+Folder)", also=Effect.READS_OUTSIDE)
def exists_directory(runtime: Runtime, folder: Term) -> Result:
    """Folder exists."""
    with accessing_file(runtime, folder, kind="directory") as path:
        return os.path.isdir(path)


def _allows(path: str, mode: str) -> bool:
    if mode in ("write", "append"):
        return os.access(path if os.path.exists(path) else os.path.dirname(path) or ".", os.W_OK)
    return mode == "none" or os.access(path, ACCESS[mode])


@builtin("access_file(+File, +Mode)", also=Effect.READS_OUTSIDE)
def access_file(runtime: Runtime, file: Term, mode: Term) -> Result:
    """File can be used in Mode: read, write, append, execute, search, exist or none."""
    with accessing_file(runtime, file) as path:
        return _allows(
            working_path(runtime, path, "find"), need_choice(mode, "io_mode", ACCESS_MODES)
        )


@builtin("size_file(+File, -Bytes)", also=Effect.READS_OUTSIDE)
def size_file(runtime: Runtime, file: Term, _: Term) -> Result:
    """File holds Bytes."""
    with accessing_file(runtime, file) as path:
        return None, os.path.getsize(working_path(runtime, path))


@builtin("time_file(+File, -Time)", also=Effect.READS_OUTSIDE)
def time_file(runtime: Runtime, file: Term, _: Term) -> Result:
    """File was last changed at Time, in seconds since 1970."""
    with accessing_file(runtime, file) as path:
        return None, os.path.getmtime(path)


@builtin("delete_file(+File)", also=Effect.READS_OUTSIDE)
def delete_file(runtime: Runtime, file: Term) -> Result:
    """File is deleted."""
    with accessing_file(runtime, file, "delete") as path:
        os.remove(path if os.path.islink(path) else working_path(runtime, path, "change"))
    return True


@builtin("rename_file(+Old, +New)", also=Effect.READS_OUTSIDE)
def rename_file(runtime: Runtime, old: Term, new: Term) -> Result:
    """The file Old gets the name New."""
    with accessing_file(runtime, old, "rename") as path:
        target = path_of(runtime, need_name(new))
        if os.path.isfile(working_path(runtime, path)):
            path, target = (
                working_path(runtime, path, "change"),
                working_path(runtime, target, "change"),
            )
        os.replace(path, target)
    return True


@builtin("make_directory(+Folder)", also=Effect.READS_OUTSIDE)
def make_directory(runtime: Runtime, folder: Term) -> Result:
    """Folder is made."""
    with accessing_file(runtime, folder, "create", "directory") as path:
        copies = Streams.of(runtime).copies
        if not (copies and path in copies.folders and os.path.isdir(path)):
            os.mkdir(path)
        if copies:
            copies.folders.add(path)
    return True


@builtin("delete_directory(+Folder)", also=Effect.READS_OUTSIDE)
def delete_directory(runtime: Runtime, folder: Term) -> Result:
    """Folder, which is empty, is deleted."""
    with accessing_file(runtime, folder, "delete", "directory") as path:
        os.rmdir(path)
    return True


@builtin("directory_files(+Folder, -Names)", also=Effect.READS_OUTSIDE)
def directory_files(runtime: Runtime, folder: Term, _: Term) -> Result:
    """Names are those in Folder, in order, with `.` and `..`."""
    with accessing_file(runtime, folder) as path:
        return None, [".", "..", *sorted(os.listdir(path))]


@builtin("expand_file_name(+Pattern, -Files)", also=Effect.READS_OUTSIDE)
def expand_file_name(runtime: Runtime, pattern: Term, _: Term) -> Result:
    """Files, in order, match Pattern, which may use `*`, `?` and `[...]`."""
    with accessing_file(runtime, pattern):
        name = os.path.expanduser(need_name(pattern))
        if glob.escape(name) == name:
            return None, [name]
        return None, [*sorted(glob.glob(name, root_dir=runtime.folder or None))]


@builtin("working_directory(-Old, +New)", also=Effect.READS_OUTSIDE)
def working_directory(runtime: Runtime, old: Term, new: Term) -> Result:
    """The working folder of this engine was Old, and is New."""
    with accessing_file(runtime, "." if new is old else new, kind="directory") as path:
        before = os.path.join(runtime.folder or os.getcwd(), "")
        if new is not old and path:
            os.stat(os.path.join(path, "."))  # raises unless it is a folder that can be entered
            runtime.folder = os.path.realpath(path)
    return before, None


@builtin("tmp_file(+Word, -File)", also=Effect.READS_OUTSIDE)
def tmp_file(runtime: Runtime, word: Term, _: Term) -> Result:
    """File is a name, with Word in it, for a new temporary file."""
    with accessing_file(runtime, word, "create"):
        name = f"hornbook_{need_name(word)}_{os.urandom(8).hex()}"
        return None, os.path.join(deferred.tempfile.gettempdir(), name)


@builtin("absolute_file_name(+File, -Path)", also=Effect.READS_OUTSIDE)
def absolute_file_name(runtime: Runtime, file: Term, _: Term) -> Result:
    """Path is the full name of File."""
    with accessing_file(runtime, file) as path:
        return None, os.path.abspath(path)


@builtin("absolute_file_name(+File, -Path, +Options)", also=Effect.READS_OUTSIDE)
def find_file(runtime: Runtime, file: Term, _: Term, options: Term) -> Result:
    """Path is the full name of File, found as Options say.

    They are extensions, file_type, access, relative_to, file_errors, solutions and expand.
    """
    given = read_options(runtime, options, FINDING)
    mode = need_choice(given.get("access", "none"), "io_mode", ACCESS_MODES)
    kind = given.get("file_type")
    usual: Term = ["pl", ""] if kind in ("prolog", "source") else [""]
    extensions = [need_text(item) for item in need_list(given.get("extensions", usual))]
    with accessing_file(runtime, file):
        name = os.path.expanduser(need_name(file))
        reading = runtime.loader.open[-1].source.path if runtime.loader.open else None
        start = given.get("relative_to", os.path.abspath(reading) if reading else ".")
        base = path_of(runtime, need_name(start) or ".")
        folder = os.path.dirname(base) if os.path.isfile(base) else base
        is_pattern = need_boolean(given.get("expand", "false")) and glob.escape(name) != name
        names = sorted(glob.glob(name, root_dir=folder)) if is_pattern else [name]
        found: dict[str, None] = {}
        for each, extension in product(names, extensions):
            path = os.path.abspath(os.path.join(folder, _extended(each, extension)))
            fits = os.path.isdir(path) == (kind == "directory") or (mode == "none" and not kind)
            if fits and _allows(path, mode):
                found[path] = None
    wants_all = need_choice(given.get("solutions", "first"), "solutions", ("first", "all")) == "all"
    if found:
        return [(None, path, None) for path in [*found][: None if wants_all else 1]]
    if wants_all or given.get("file_errors") == "fail":
        return False
    raise existence_error("source_sink", file)


def _extended(name: str, extension: str) -> str:
    ending = f".{extension.removeprefix('.')}" if extension else ""
    return name if name.endswith(ending) else name + ending


def _split(path: Term) -> tuple[str, str]:
    text = need_text(path)
    folder, name = os.path.split(text.rstrip("/") or text[:1])
    return folder or ".", name or folder


@builtin("file_base_name(+Path, -Name)", pure=True)
def file_base_name(path: Term, _: Term) -> Result:
    """Name is the last part of Path."""
    return None, _split(path)[1]


@builtin("file_directory_name(+Path, -Folder)", pure=True)
def file_directory_name(path: Term, _: Term) -> Result:
    """Folder is Path without its last part."""
    return None, _split(path)[0]


@builtin("directory_file_path(?Folder, ?Name, ?Path)", pure=True)
def directory_file_path(folder: Term, name: Term, path: Term) -> Result:
    """Path is Name in Folder."""
    if isinstance(folder, Var) and isinstance(name, Var):
        return *_split(path), None
    if isinstance(folder, Var):
        whole, ending = need_text(path), need_text(name)
        if whole == ending:
            return ".", None, None
        return whole.endswith(f"/{ending}") and (whole[: -len(ending) - 1] or "/", None, None)
    start = need_text(folder)
    start = "" if start == "." else os.path.join(start, "")
    if isinstance(name, Var):
        whole = need_text(path)
        return whole.startswith(start) and (None, whole.removeprefix(start), None)
    return None, None, os.path.join(start, need_text(name))


@builtin("file_name_extension(?Base, ?Extension, ?Name)", pure=True)
def file_name_extension(base: Term, extension: Term, name: Term) -> Result:
    """Name is Base with Extension."""
    if isinstance(name, Var):
        return None, None, _extended(need_text(base), need_text(extension))
    text = need_text(name)
    stem, dot, ending = text.rpartition(".")
    if not dot or "/" in ending:
        stem, ending = text, ""
    if isinstance(extension, Var):
        return stem, ending, None
    return need_text(extension).removeprefix(".") == ending and (stem, None, None)


@builtin("is_absolute_file_name(+Path)", pure=True)
def is_absolute_file_name(path: Term) -> Result:
    """Path does not depend on the working folder."""
    return os.path.isabs(need_text(path))
