"""Carry out the directives of `format/2`, such as `~w` and `~2f`. Numbers are exact at any size."""

import math
import re
import sys
from fractions import Fraction
from functools import lru_cache

from inference.builtins.arithmetic.integer_functions import quotient
from inference.builtins.streams import write_styles
from inference.builtins.streams.output_streams import Output
from inference.builtins.streams.stream import column_after
from inference.builtins.streams.stream_table import Streams
from inference.builtins.streams.write_styles import write_term_text
from inference.errors import (
    PrologError,
    domain_error,
    existence_error,
    resource_error,
    standard_error,
)
from inference.program.unknowns import WRITTEN_UNKNOWN
from inference.runtime.argument_checks import any_text
from inference.runtime.runtime import Runtime
from kb import numerals
from kb.big_numbers import divide, multiply, power, ratio
from kb.numerals import DecimalFraction, write_number
from kb.support.lazy_patterns import lazy_pattern
from kb.terms import Compound, Number, String, Term, Var

DIRECTIVE = lazy_pattern(r"~(?:([0-9]+)|`(.)|(\*))?:?(.?)", re.DOTALL)
FROM_ARGUMENTS = -1  # the count of a directive with `*`
COLUMN_WIDTH = 8
FLOAT_PLACES = 6
MAX_PLACES = 1_000_000
MAX_COUNT_DIGITS = 18  # more than any memory could satisfy
PLAINLY_WRITTEN = {("a", str), ("a", String), ("s", String), ("d", int)}  # as by ~w

Step = tuple[str, str, int | None]  # literal text, then a directive's letter and its count
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


@lru_cache(maxsize=512)
def _steps(template: str) -> tuple[tuple[Step, ...], str]:
    """Return the steps of a template, and the literal text that ends it."""
    steps, literal, position = [], "", 0
    for found in DIRECTIVE.finditer(template):
        digits, character, star, letter = found.groups()
        literal += template[position : found.start()]
        position = found.end()
        if found[0] in ("~n", "~~"):
            literal += "\n" if letter == "n" else "~"
            continue
        count = FROM_ARGUMENTS if star else ord(character) if character else None
        if digits:
            count = int(digits.lstrip("0")[:MAX_COUNT_DIGITS] or 0)
        steps.append((literal, letter or "\0", count))
        literal = ""
    return tuple(steps), literal + template[position:]


def format_error(words: str) -> PrologError:
    return standard_error(Compound("format", (words,)))


def _wrong(letter: str, argument: Term) -> PrologError:
    return standard_error(Compound("format_argument_type", (letter, argument)))


def run_format(runtime: Runtime, output: Output, template: str, given: Term, module: str) -> bool:
    """Write a `format/2` template with its arguments.

    On an error, the text before it is still written.
    """
    steps, ending = _steps(template)
    arguments: list[Term] = given[::-1] if isinstance(given, list) else [given]
    pieces: list[str] = []  # not yet written
    page = None
    try:
        for literal, letter, count in steps:
            pieces.append(literal)
            if arguments and count is None:
                kind = type(arguments[-1])
                if letter == "w" or (letter, kind) in PLAINLY_WRITTEN:
                    pieces.append(write_styles.plain(runtime, arguments.pop()))
                    continue
            page = page or _Formatter(runtime, output, pieces, arguments, module)
            if not page.obey(letter, count):
                return False
        pieces.append(ending)
    finally:
        output.write("".join(pieces))
    if arguments:
        raise format_error("too many arguments")
    return True


class _Formatter:
    """Carries out directives, by adding to `pieces` and taking from the end of `arguments`."""

    def __init__(
        self,
        runtime: Runtime,
        output: Output,
        pieces: list[str],
        arguments: list[Term],
        module: str,
    ) -> None:
        self._runtime = runtime
        self._output = output
        self._pieces = pieces
        self._arguments = arguments
        self._module = module
        self._stop = 0  # the column of the last column stop
        self._fills: list[tuple[int, str]] = []  # the piece and the character of each ~t since

    def obey(self, letter: str, count: int | None) -> bool:
        if count == FROM_ARGUMENTS:
            star = self._next()
            if not isinstance(star, int) or star < 0:
                raise format_error("no or negative integer for `*' argument")
            count = star
        if count and count > Streams.of(self._runtime).room:
            raise resource_error("memory")
        if letter == "t":
            self._fills.append((len(self._pieces), " " if count is None else _code("t", count)))
            self._pieces.append("")
        elif letter in "|+":
            self._column_stop(letter, count)
        elif letter == "@":
            with Streams.of(self._runtime).capturing() as memory:
                try:
                    return self._runtime.once(self._next(), self._module) is not None
                finally:
                    self._pieces.append(memory.text)
        else:
            self._pieces.append(self._text(letter, count))
        return True

    def _next(self) -> Term:
        if not self._arguments:
            raise format_error("not enough arguments")
        return self._arguments.pop()

    def _text(self, letter: str, count: int | None) -> str:
        runtime = self._runtime
        is_unknown = runtime.db.may_be_unknown and self._arguments[-1:] == [WRITTEN_UNKNOWN]
        match "w" if is_unknown and letter in "dDIrRfegc" else letter:
            case "a":
                argument = self._next()
                if isinstance(argument, Var | Compound | list):
                    raise _wrong(letter, argument)
                return write_styles.plain(runtime, argument)
            case "d" | "D" | "I" | "r" | "R":
                return self._integer(letter, count)
            case "f" | "e" | "g":
                places = FLOAT_PLACES if count is None else _places(count)
                return as_float(evaluated(runtime, self._next()), letter, places)
            case "w":
                return write_styles.plain(runtime, self._next())
            case "q":
                return write_styles.quoted(runtime, self._next())
            case "p":
                return write_styles.printed(runtime, self._next())
            case "k":
                return write_styles.canonical(runtime, self._next())
            case "W":
                return write_term_text(runtime, self._next(), self._next())
            case "s":
                argument = self._next()
                text = any_text(argument) if isinstance(argument, str | String | list) else None
                if text is None:
                    raise _wrong(letter, argument)
                return text
            case "c":
                return _code(letter, self._next()) * (1 if count is None else count)
            case "n":
                return "\n" * (1 if count is None else count)
            case "N":
                return "\n" if self._column() else ""
            case "~":
                return "~"
            case "i":
                self._next()
                return ""
        raise existence_error("format_character", letter)

    def _integer(self, letter: str, count: int | None) -> str:
        argument = self._next()
        number = evaluated(self._runtime, argument)
        if isinstance(number, DecimalFraction) and letter in "dD":
            return with_point(number, _places(count or 0), commas=letter == "D")
        if not isinstance(number, int):
            raise _wrong(letter, argument)
        if letter == "I":
            return grouped(write_number(number), count or 3, "_")
        if letter in "dD":
            if not count and letter == "d":
                return write_number(number)
            return with_point(number, _places(count or 0), commas=letter == "D")
        radix = 8 if count is None else count
        if not 2 <= radix <= len(DIGITS):
            raise domain_error("radix", radix)
        digits = in_radix(number, radix)
        return digits.upper() if letter == "R" else digits

    def _column(self) -> int:
        return column_after(self._output.current_column(), "".join(self._pieces))

    def _column_stop(self, letter: str, count: int | None) -> None:
        pieces, column = self._pieces, self._column()
        if letter == "+":
            target = self._stop + (COLUMN_WIDTH if count is None else count)
        else:
            target = column if count is None else count
        if target > column and self._fills:
            share, extra = divmod(target - column, len(self._fills))
            for rank, (index, character) in enumerate(reversed(self._fills)):
                pieces[index] = character * (share + (rank < extra))
        else:
            pieces.append(" " * (target - column))
        self._stop, self._fills = max(target, column), []
        text = "".join(pieces)
        pieces.clear()
        self._output.write(text)


def _code(letter: str, code: Term) -> str:
    if not isinstance(code, int) or not 0 <= code <= sys.maxunicode:
        raise _wrong(letter, code)
    return chr(code)


def _places(count: int) -> int:
    if count > MAX_PLACES:
        raise resource_error("memory")
    return count


def evaluated(runtime: Runtime, expression: Term) -> Number:
    """Return the value of an arithmetic expression."""
    if not isinstance(expression, int | float | Fraction):
        value = Var()
        found = runtime.once(Compound("is", (value, expression)), wanted=[value])
        expression = found[0] if found else value
    assert isinstance(expression, int | float | Fraction)
    return expression


def grouped(digits: str, size: int, mark: str) -> str:
    """Return digits, which may have a sign, with `mark` between groups counted from the right."""
    sign, digits = ("-", digits[1:]) if digits[0] == "-" else ("", digits)
    first = len(digits) % size or size
    rest = (digits[start : start + size] for start in range(first, len(digits), size))
    return sign + mark.join([digits[:first], *rest])


def with_point(number: int | DecimalFraction, places: int, commas: bool = False) -> str:
    """Return a number with its point moved `places` to the left."""
    if isinstance(number, int):
        text = numerals.with_point(number, places)
    else:
        text = numerals.show_number(
            ratio(
                number.numerator, multiply(number.denominator, power(10, places)), DecimalFraction
            )
        )
    whole, point, fraction = text.partition(".")
    return (grouped(whole, 3, ",") if commas else whole) + point + fraction


def in_radix(number: int, radix: int) -> str:
    if number < 0:
        return "-" + in_radix(-number, radix)
    if number < radix:
        return DIGITS[number]
    half = max(1, int(number.bit_length() / math.log2(radix)) // 2)
    high, low = divide(number, power(radix, half))
    return in_radix(high, radix) + in_radix(low, radix).rjust(half, "0")


def as_float(number: Number, style: str, places: int) -> str:
    """Format a number as C's `%f`, `%e` or `%g` would, but without overflow or lost digits."""
    if isinstance(number, float):
        return f"{number:.{places}{style}}"
    if style == "f":
        above = multiply(abs(number.numerator), power(10, places))
        scaled = divide(2 * above + number.denominator, 2 * number.denominator)[0]
        return "-" * (number < 0 < scaled) + with_point(scaled, places)
    try:
        return f"{float(number):.{places}{style}}"
    except OverflowError:
        return _huge(
            quotient(*number.as_integer_ratio()),
            places if style == "e" else max(0, places - 1),
            style == "g",
        )


def _huge(number: int, places: int, trimmed: bool) -> str:
    exponent = len(write_number(abs(number))) - 1
    scale = power(10, exponent)
    whole, rest = divide(multiply(abs(number), power(10, places)), scale)
    digits = write_number(whole + (2 * rest + whole % 2 > scale))  # a half goes to the even digit
    exponent += len(digits) - places - 1  # rounding may have carried
    fraction = digits[1 : places + 1].rstrip("0" if trimmed else "")
    return f"{'-' * (number < 0)}{digits[0]}{'.' if fraction else ''}{fraction}e+{exponent}"
