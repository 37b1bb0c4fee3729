"""The table of an engine's open streams, with their aliases and the current input and output."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from inference.builtins.streams.input_streams import ConsoleInput, Input
from inference.builtins.streams.output_streams import ConsoleOutput, MemoryOutput, Output
from inference.builtins.streams.stream import Stream
from inference.errors import (
    PrologError,
    domain_error,
    existence_error,
    instantiation_error,
    permission_error,
)
from inference.program.extensions import Extension
from inference.runtime.runtime import Runtime
from kb.errors import HornbookError
from kb.terms import Term, Var

if TYPE_CHECKING:
    from inference.builtins.streams.rerun_files import FileCopies

Kind = TypeVar("Kind", bound=Stream)


class Streams(Extension):
    """An engine's open streams and their aliases. `input` and `output` are the current ones."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._numbers = count()
        self.open: dict[str, Stream] = {}
        output = ConsoleOutput(runtime.console.stdout, "stdout")
        error = ConsoleOutput(runtime.console.stderr, "stderr", first=output)
        self.keyboard = self.add(ConsoleInput(runtime, output))
        self.standard: dict[str, Stream] = {
            "user_input": self.keyboard,
            "user_output": self.add(output),
            "user_error": self.add(error),
        }
        self.aliases = dict(self.standard)
        self.input: Input = self.keyboard
        self.output: Output = output
        self.earlier: dict[Stream, Stream] = {}  # what was current before see/1 or tell/1
        self.conversions: dict[int, str] = {}  # of char_conversion/2
        self.copies: FileCopies | None = None  # while an interview's goal runs
        runtime.hooks.close.append(self._close_files)

    @property
    def room(self) -> int:
        """The most characters that one text may have."""
        return self._runtime.running[-1].watchdog.limits.memory

    def write_output(self, text: str) -> None:
        self.output.write(text)

    def add(self, stream: Kind) -> Kind:
        stream.name = f"<stream>({next(self._numbers)})"
        self.open[stream.name] = stream
        return stream

    def lookup(self, name: str) -> Stream | None:
        if name in ("current_input", "current_output"):
            return self.input if name == "current_input" else self.output
        return self.aliases.get(name) or self.open.get(name)

    def need(self, term: Term) -> Stream:
        if isinstance(term, Var):
            raise instantiation_error()
        if not isinstance(term, str):
            raise domain_error("stream_or_alias", term)
        if stream := self.lookup(term):
            return stream
        raise existence_error("stream", term)

    def reader(self, term: Term) -> Input:
        stream = self.need("user_input" if term == "user" else term)
        if isinstance(stream, Input):
            return stream
        raise permission_error("input", "stream", term)

    def writer(self, term: Term) -> Output:
        stream = self.need("user_output" if term == "user" else term)
        if isinstance(stream, Output):
            return stream
        raise permission_error("output", "stream", term)

    def close(self, stream: Stream) -> None:
        """Close a stream, unless it is a standard one.

        If it was the current input or output, or had a standard alias, the standard stream takes
        its place.
        """
        if stream in self.standard.values():
            return
        self.open.pop(stream.name, None)
        self.earlier.pop(stream, None)
        kept = {alias: named for alias, named in self.aliases.items() if named is not stream}
        self.aliases = self.standard | kept
        if stream is self.input:
            self.input = self.reader("user_input")
        if stream is self.output:
            self.output = self.writer("user_output")
        stream.close()

    def capture(self) -> MemoryOutput:
        """Send the current output to memory, until `release`."""
        memory = self.add(MemoryOutput(self.room))
        self.earlier[memory] = self.output
        self.output = memory
        return memory

    def release(self, stream: Stream) -> None:
        """Close a stream, and make current again the one whose place it took, if that is open."""
        earlier = self.earlier.get(stream)
        try:
            self.close(stream)
        finally:
            if isinstance(earlier, Input) and earlier.name in self.open:
                self.input = earlier
            elif isinstance(earlier, Output) and earlier.name in self.open:
                self.output = earlier

    @contextmanager
    def capturing(self) -> Iterator[MemoryOutput]:
        memory = self.capture()
        try:
            yield memory
        finally:
            self.release(memory)

    @contextmanager
    def diverted(self, copies: "FileCopies", *, is_real: bool) -> Iterator[None]:
        """Have a block work on copies of files. If it `is_real`, update the files afterwards."""
        hooks, earlier = self._runtime.hooks, set(self.open)
        outer = self.copies, hooks.python_call
        self.copies, hooks.python_call = copies, copies.result
        with copies.run(is_real=is_real):
            try:
                yield
            finally:
                self.copies, hooks.python_call = outer
                for stream in [*self.open.values()]:
                    if stream.file and stream.name not in earlier:
                        self.close(stream)

    def _close_files(self) -> None:
        """Close the files that a program has left open, and name each that could not be written."""
        failures = []
        for stream in [each for each in self.open.values() if each.file]:
            try:
                self.close(stream)
            except PrologError as error:
                failures.append(f"a file that was left open is incomplete: {error}")
        if failures:
            raise HornbookError("\n".join(failures))
