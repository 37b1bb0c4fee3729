"""Coverage-guided fuzzing of the reader and the writer. docs/architecture has the command.

Any bytes must give sentences or complete diagnostics, the same with and without the short cuts,
and every term that is read must read back from each way of writing it.
"""

import sys

import atheris

with atheris.instrument_imports(include=["kb"]):
    import kb.reader.fallback.syntax_errors  # noqa: F401 (or it is not instrumented)
    from kb.diagnostics import Diagnostic, SourceError
    from kb.doc_comments import read_clause_words, read_docs
    from kb.listing import portray_clause
    from kb.operators import Operators
    from kb.reader import Syntax, locate, read_number, read_sentences, read_term, sentence_end
    from kb.sources import Source
    from kb.support.decoding import decode
    from kb.terms import Compound, subterms
    from kb.writer import letter_names, with_full_stop, write_canonical, write_term

UNUSUAL = Operators()
for priority, kind, name in [
    (200, "xf", "!"),
    (200, "yf", "yf"),
    (200, "fy", "fy"),
    (200, "yfx", "yfx"),
    (700, "xfx", "a b"),
    (700, "xfx", "e"),
    (300, "fx", "~"),
    (300, "xfy", "~"),
]:
    UNUSUAL.define(priority, kind, name)


def outline(item):
    if isinstance(item, Diagnostic):
        return item.place
    return write_canonical(item.term), item.place, item.end, item.comments, item.singletons


def check_writing(term, syntax):
    canonical, names = write_canonical(term), letter_names(term)
    texts = [canonical]
    for spacing in (False, True):
        text = write_term(term, syntax.operators, quoted=True, spacing=spacing, names=names)
        texts.append(with_full_stop(text))
    laid_out = portray_clause(term, syntax.operators)
    read_term(laid_out, syntax)
    # A listing drops `:- true`, flattens conjunctions and shows '$VAR' terms as variables.
    if not any(
        part == "true" or (isinstance(part, Compound) and part.functor in ("$VAR", ","))
        for part in subterms(term)
    ):
        texts.append(laid_out)
    for text in texts:
        assert write_canonical(read_term(text, syntax).term) == canonical, (text, canonical)


def check(data):
    source = Source("fuzz.pl", decode(data))
    syntax = Syntax(UNUSUAL) if len(data) % 2 else Syntax()
    items = list(read_sentences(source, syntax))
    slow = read_sentences(source, syntax, short_cut=False)
    assert [*map(outline, items)] == [*map(outline, slow)]
    for item in items:
        if isinstance(item, Diagnostic):
            assert item.remedy and "^" in str(item), item
            assert 1 <= item.place.column <= len(item.source_line) + 1, item
        else:
            check_writing(item.term, syntax)
            locate(source, item, lambda part: not isinstance(part, Compound))
            read_docs(item.comments)
            read_clause_words(item.comments)
    sentence_end(source.text)
    read_number(source.text)
    try:
        goal = read_term(source.text, syntax)
    except SourceError as error:
        assert error.diagnostics and str(error)
    else:
        check_writing(goal.term, syntax)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
