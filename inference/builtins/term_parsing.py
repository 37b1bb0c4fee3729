"""Builtins that convert between terms and text, such as `term_to_atom/2`.

Text is read in the syntax of the module that is being loaded.
"""

from collections.abc import Callable

from inference.builtins.streams.write_styles import operators
from inference.errors import PrologError, standard_error
from inference.program.builtin_registry import Result, builtin
from inference.runtime.argument_checks import need_text
from inference.runtime.runtime import Runtime
from kb.diagnostics import Diagnostic, SourceError
from kb.numerals import write_number
from kb.reader import Sentence, Syntax, read_term, sentence_end
from kb.reader.tokens import Scanner
from kb.terms import String, Term, Var, compound
from kb.writer import write_term

# SWI-Prolog's names for the reader's mistakes. Any other is a missing operator.
SYNTAX_ERRORS = {
    "missing_term": "cannot_start_term",
    "unopened_bracket": "cannot_start_term",
    "mismatched_bracket": "cannot_start_term",
    "unclosed_bracket": "end_of_clause",
    "early_stop": "end_of_clause",
    "operator_clash": "operator_clash",
    "list_tail": "list_rest",
    "unclosed_quote": "end_of_file_in_quoted",
    "unclosed_comment": "end_of_file_in_block_comment",
    "bad_escape": "undefined_char_escape",
    "bad_number": "illegal_number",
}


def _syntax_error(mistake: Diagnostic) -> PrologError:
    formal = compound("syntax_error", SYNTAX_ERRORS.get(mistake.code, "operator_expected"))
    return standard_error(formal, mistake.message)


def parse(text: str, syntax: Syntax) -> Sentence | None:
    """Return the first term in a text, which needs no full stop, or None if it has none."""
    try:
        return read_term(text[: sentence_end(text)] if "." in text else text, syntax)
    except SourceError as error:
        scanner = Scanner(text, syntax)
        if not scanner.scan(0) and not scanner.problem:
            return None
        raise _syntax_error(error.diagnostics[0]) from None


def _parse(runtime: Runtime, text: str) -> tuple[Term, list[Term]]:
    """Return the first term in a text, and `Name = Variable` for each of its variables."""
    if not (sentence := parse(text, runtime.source_module.syntax)):
        return "end_of_file", []
    return sentence.term, [compound("=", *pair) for pair in sentence.variables.items()]


def _convert(runtime: Runtime, term: Term, text: Term, make: Callable[[str], Term]) -> Result:
    if not isinstance(text, Var):
        return _parse(runtime, need_text(text))[0], None
    return None, make(write_term(term, operators(runtime), quoted=True, numeral=write_number))


@builtin("term_to_atom(?Term, ?Atom)", pure=True)
def term_to_atom(runtime: Runtime, term: Term, atom: Term) -> Result:
    """Term is what Atom reads as. If Atom is unknown, Term is written so that it reads back."""
    return _convert(runtime, term, atom, str)


@builtin("term_string(?Term, ?String)", pure=True)
def term_string(runtime: Runtime, term: Term, string: Term) -> Result:
    """Term is what String reads as. If String is unknown, Term is written so that it reads back."""
    return _convert(runtime, term, string, String)


@builtin("atom_to_term(+Atom, -Term, -Bindings)", pure=True)
def atom_to_term(runtime: Runtime, atom: Term, *_: Term) -> Result:
    """Atom reads as Term, whose variables Bindings lists as `Name = Variable`."""
    return None, *_parse(runtime, need_text(atom))
