"""The base class of input and output streams."""

from io import BufferedIOBase

from inference.errors import PrologError, standard_error
from kb.terms import Compound

TAB_COLUMNS = 8
# Python's name for each encoding that a program may ask for.
CODECS = {
    "utf8": "utf-8",
    "text": "utf-8",
    "octet": "latin-1",
    "iso_latin_1": "latin-1",
    "ascii": "ascii",
    "utf16be": "utf-16-be",
    "utf16le": "utf-16-le",
    "unicode_be": "utf-16-be",
    "unicode_le": "utf-16-le",
}


class Stream:
    """A Prolog stream, which programs refer to by `name`, an atom.

    A binary one holds its bytes as Latin-1 text.
    """

    mode = "read"
    eof_action = "eof_code"
    buffer = "full"
    newline = "posix"

    def __init__(self) -> None:
        self.name = ""
        self.file_name: str | None = None
        self.file: BufferedIOBase | None = None
        self.binary = False
        self.encoding = "utf8"
        self.bom: bool | None = None
        self.reposition = False
        self.seen_as: tuple[str, bool] | None = None  # its name in see/1, if true, or in tell/1

    def position(self) -> tuple[int, int, int, int]:
        """Return the characters so far, the line from 1, the column from 0, and the bytes."""
        raise NotImplementedError

    def is_terminal(self) -> bool:
        return False

    def size(self) -> int:
        """Return the offset of the end, in a stream that has `reposition`."""
        raise NotImplementedError

    def move_to(self, characters: int, line: int, column: int, offset: int) -> None:
        raise NotImplementedError

    def close(self) -> None:
        if self.file:
            try:
                self.file.close()
            except OSError as error:
                raise self.failure(error) from None

    def failure(self, error: Exception) -> PrologError:
        """Return the error for a read or a write that the system refused."""
        cause = getattr(error, "strerror", None) or str(error)
        action = "read" if self.mode == "read" else "write"
        formal = Compound("io_error", (action, self.name))
        where = f"{self.file_name}: {cause}" if self.file_name else cause
        return standard_error(formal, where)


def column_after(column: int, text: str) -> int:
    """Return the column that is reached by writing `text` from `column`."""
    if text.isprintable():
        return column + len(text)
    if (start := max(text.rfind("\n"), text.rfind("\r")) + 1) > 0:
        column, text = 0, text[start:]
    if "\t" not in text and "\b" not in text:
        return column + len(text)
    for character in text:
        if character == "\t":
            column += TAB_COLUMNS - column % TAB_COLUMNS
        else:
            column = max(0, column - 1) if character == "\b" else column + 1
    return column
