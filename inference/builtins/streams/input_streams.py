"""Input streams: from the console, from a file and from text."""

import os
import re
import stat
import weakref
from io import BufferedIOBase

from inference.builtins.streams.output_streams import ConsoleOutput
from inference.builtins.streams.stream import CODECS, Stream, column_after
from inference.errors import permission_error, resource_error
from inference.runtime.runtime import Runtime
from inference.runtime.search import Search
from kb.errors import HornbookError
from kb.support.decoding import decode

READS_PAST_THE_END = 20  # of standard input by one query, after which it is taken to loop
DEVICE_BYTES = 1 << 16  # the most that is taken at once from what is not a regular file
LINE_END = re.compile("\n")


class InputEnded(HornbookError):
    """Raised when a program keeps reading input that has ended. `catch/3` cannot catch it."""


class Input(Stream):
    """An input stream.

    This base class reads a given text, and subclasses fetch more. `text[at:]` is what has arrived
    and is still unread.
    """

    def __init__(self, text: str = "", room: int = 0) -> None:
        super().__init__()
        self.text = text
        self.at = 0
        self.past = False  # the end has been read
        self.room = room  # characters that may wait unread
        self.term_start = (0, 1, 0, 0)  # the position of the last term that was read
        self._dropped = 0  # characters before `text`
        self._counted, self._line, self._column = 0, 1, 0  # a known place in `text`

    def _more(self) -> str:
        """Return the next piece of the input, or nothing at its end."""
        return ""

    def fill(self, until: re.Pattern[str] | None = None) -> bool:
        """Buffer one more piece of input, or pieces until one matches `until`. Say if any came."""
        pieces, size = [], len(self.text) - self.at
        while piece := self._more():
            pieces.append(piece)
            size += len(piece)
            if size > self.room:
                raise resource_error("memory")
            if until is None or until.search(piece):
                break
        if pieces:
            if not self.reposition:
                self.position()
                self._dropped += self.at
                self.text, self.at, self._counted = self.text[self.at :], 0, 0
            self.text += "".join(pieces)
        return bool(pieces)

    def begin(self) -> bool:
        """Apply the `eof_action` before a read, and say whether there is anything to read."""
        if self.past:
            if self.eof_action == "error":
                raise permission_error("input", "past_end_of_stream", self.name)
            if self.eof_action == "eof_code":
                return False
            self.past = False
        return self.at < len(self.text) or self.fill()

    def reach_end(self) -> None:
        """Note that a read has given the end of the stream."""
        self.past = True

    def get(self) -> str:
        """Return the next character, or nothing at the end."""
        if self.at < len(self.text) or self.begin():
            self.at += 1
            return self.text[self.at - 1]
        self.reach_end()
        return ""

    def peek(self, count: int = 1) -> str:
        if self.begin():
            while len(self.text) - self.at < count and self.fill():
                pass
        return self.text[self.at : self.at + count]

    def take(self, count: int) -> str:
        taken = self.peek(count) if count else ""
        self.at += len(taken)
        if count and not taken:
            self.reach_end()
        return taken

    def take_until(self, stop: re.Pattern[str]) -> tuple[str, str]:
        """Read past the next match of `stop`, and return the text before it and the match.

        The match is empty at the end of the input.
        """
        found = None
        if self.begin():
            found = stop.search(self.text, self.at)
            if not found and self.fill(stop):
                found = stop.search(self.text, self.at)
        start = self.at
        self.at = found.end() if found else len(self.text)
        if found:
            return self.text[start : found.start()], found[0]
        if start == self.at:
            self.reach_end()
        return self.text[start:], ""

    def at_end(self) -> bool:
        return self.at == len(self.text) and not self.fill()

    def end_state(self) -> str:
        """Return `not`, `at` or `past`, without waiting for input."""
        if self.past:
            return "at" if self.eof_action == "eof_code" else "past"
        return "at" if self.reposition and self.at_end() else "not"

    def position(self) -> tuple[int, int, int, int]:
        passed = self.text[self._counted : self.at]
        self._line += passed.count("\n")
        self._counted, self._column = self.at, column_after(self._column, passed)
        return self._dropped + self.at, self._line, self._column, self._dropped + self.at

    def size(self) -> int:
        self.fill()
        return len(self.text)

    def move_to(self, characters: int, line: int, column: int, offset: int) -> None:
        while characters > len(self.text) and self.fill():
            pass
        self.at = self._counted = min(characters, len(self.text))
        self._line, self._column, self.past = line, column, False


class FileInput(Input):
    """An input stream on a file.

    A regular file is read whole at the first read, since its encoding is judged from all of it.
    """

    file: BufferedIOBase

    def __init__(self, file: BufferedIOBase, room: int) -> None:
        super().__init__(room=room)
        self.file = file
        self.reposition = stat.S_ISREG(os.fstat(file.fileno()).st_mode)

    def _more(self) -> str:
        try:
            if not self.reposition:
                data = self.file.readline(DEVICE_BYTES)
            elif os.fstat(self.file.fileno()).st_size > self.room:
                raise resource_error("memory")
            else:
                data = self.file.read()
        except OSError as error:
            raise self.failure(error) from None
        if self.encoding == "octet":
            return data.decode("latin-1")
        if self.encoding in ("utf8", "text") and self.bom is not False:
            return decode(data)
        text = data.decode(CODECS[self.encoding], "replace").replace("\r\n", "\n")
        return text if self.bom is False else text.removeprefix("\ufeff")


class ConsoleInput(Input):
    """The standard input stream.

    It reads a line at a time, and no more than it needs, since a front end shares the input.
    """

    eof_action = "reset"

    def __init__(self, runtime: Runtime, output: ConsoleOutput) -> None:
        super().__init__(room=runtime.limits.memory)
        self.prompt = "|: "
        self.next_prompt: str | None = None
        self._runtime = runtime
        self._output = output
        self._ends = 0
        self._asker: weakref.ref[Search] | None = None
        self._ended = False  # a terminal gives its end only once, so it is kept until it is read

    def is_terminal(self) -> bool:
        return self._runtime.console.input.isatty()

    def _more(self) -> str:
        if self._ended:
            return ""
        try:
            typed = self.is_terminal()
            if typed and self._output.is_terminal() and not self._output.current_column():
                self._output.write(self.prompt if self.next_prompt is None else self.next_prompt)
            self.next_prompt = None
            self._output.flush()
            line = self._runtime.console.input.readline()
        except BrokenPipeError:
            raise
        except (OSError, ValueError) as error:
            raise self.failure(error) from None
        if not line:
            self._ended = typed
            return ""
        if typed and line.endswith("\n"):
            self._output.note_echo()
        if not self._dropped and not self.text:
            line = line.removeprefix("\ufeff") or "\n"
        self._ends = 0
        return line[:-2] + "\n" if line.endswith("\r\n") else line

    def begin(self) -> bool:
        """Start a read, first dropping the rest of a line that was typed for an earlier query."""
        query = self._runtime.running[0]
        if self._asker is None or self._asker() is not query:
            self._asker, self._ends = weakref.ref(query), 0
            tail = self.text[max(0, self.at - 1) :]
            if self.at and (tail.rstrip() == "." or self.is_terminal()):
                self.at = len(self.text)
        return super().begin()

    def get(self) -> str:
        return self.take(1)

    def reach_end(self) -> None:
        self.past, self._ended = True, False
        self._ends += 1
        if self._ends > READS_PAST_THE_END:
            raise InputEnded(
                "the input has ended, but the program kept asking for more, so it was stopped; "
                "give it more input, or have it stop when it reads end_of_file"
            )
