"""Taking the next term from an input stream."""

import re
from typing import TYPE_CHECKING

from inference.builtins.parsing import SYNTAX_ERRORS
from inference.builtins.streams.sources import Input
from inference.builtins.streams.table import Streams
from inference.errors import PrologError, standard_error
from kb import reader
from kb.diagnostics import SourceError
from kb.reader import Sentence, Syntax
from kb.terms import Compound

if TYPE_CHECKING:
    from inference.runtime.runtime import Runtime

POSSIBLE_STOP = re.compile(r"\.(?=[\s%]|\Z)")
QUOTED = re.compile(r"""(0'(?:\\.|''|.)|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")""", re.DOTALL)


def next_sentence(runtime: "Runtime", stream: Input, syntax: Syntax) -> Sentence | None:
    """Return the next sentence, or None at the end. After a mistake, reading goes on past it."""
    if not stream.begin():
        stream.reach_end()
        return None
    if not POSSIBLE_STOP.search(stream.text, stream.at):
        stream.fill(POSSIBLE_STOP)
    while True:
        found, end = reader.read_next(stream.text, stream.at, syntax)
        if found == "too_deep" and (stop := POSSIBLE_STOP.search(stream.text, stream.at)):
            end = stop.end()
        if end is not None or not stream.fill(POSSIBLE_STOP):
            break
    end = len(stream.text) if end is None else end
    written = stream.text[stream.at : end]
    if found and Streams.of(runtime).conversions and runtime.flags.get("char_conversion") == "true":
        written = _converted(written, Streams.of(runtime).conversions)
        found = reader.read_next(written, 0, syntax)[0]
        if isinstance(found, Sentence):
            found = found._replace(start=found.start + stream.at)
    if isinstance(found, str):
        error = _syntax_error(stream, found, written, syntax)
        stream.at = end
        raise error
    if found is None:
        stream.at = end
        stream.reach_end()
        return None
    stream.at = found.start
    stream.term_start = stream.position()
    stream.at = end
    return found


def _converted(text: str, conversions: dict[int, str]) -> str:
    parts = QUOTED.split(text)
    parts[::2] = [part.translate(conversions) for part in parts[::2]]
    return "".join(parts)


def _syntax_error(stream: Input, code: str, written: str, syntax: Syntax) -> PrologError:
    """Return the error for a sentence, with its place and the reader's words as the remark."""
    line = stream.position()[1]
    try:
        reader.read_term(written, syntax)
        words = "a full stop is missing"
        line += written.rstrip().count("\n")
    except SourceError as error:
        first = error.diagnostics[0]
        words = f"{first.message}; {first.remedy}" if first.remedy else first.message
        line += first.place.line - 1
    remark = f"{stream.file_name}:{line}: {words}" if stream.file_name else words
    name = "end_of_file" if code == "missing_stop" else SYNTAX_ERRORS.get(code, "operator_expected")
    formal = Compound("syntax_error", (name,))
    return standard_error(formal, remark)
