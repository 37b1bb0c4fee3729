"""Find mistakes in the sentences of doc comments, `@reason` and `@not`."""

import re
from collections.abc import Iterator

from inference.tools.check.parsed_program import Mistake, ParsedClause, ParsedProgram
from kb.doc_comments import read_clause_words, read_docs
from kb.support.did_you_mean import did_you_mean
from kb.support.lazy_patterns import lazy_pattern
from kb.templates import BRACED, braced_fields
from kb.value_formats import format_fault

# Words that start sentences, and that could also be the names of variables
OPENERS = frozenset(
    {"A", "An", "The", "No", "All", "Each", "Some", "I", "We", "You", "If", "As", "At", "In", "On"}
    | {"To", "From", "For", "By"}
)
AUXILIARIES = frozenset({"is", "was", "has", "had", "are", "must", "may", "can", "will", "cannot"})
AFTER_A_NAME = AUXILIARIES | frozenset(
    {"and", "or", "of", "to", "in", "on", "at", "with", "plus", "minus", "should", "could", "would"}
    | {"did", "met", "won", "lost", "paid", "gave", "took", "made", "sold", "beat", "left", "got"}
    | {"bought", "sent", "wrote", "taught", "saw", "knew", "have", "were", "do", "then", "also"}
)
FIRST_PERSON = lazy_pattern(r"(?:['’](?:m|ve|ll|d)| (?:am|have|do|cannot|regret|think|need))\b")
Sentence = tuple[str, tuple[str, ...], bool]  # its words, the names it may use, is it a predicate's


def bad_fields(program: ParsedProgram) -> Iterator[Mistake]:
    """Find braces that name no variable, that are not closed, or that have a wrong format."""
    for clause in program.clauses:
        if any("{" in comment for comment in clause.sentence.comments):
            for text, names, _ in _sentences(clause):
                for written, message, remedy in _faults(program, clause, text, names):
                    yield Mistake(
                        "bad_field", clause, None, message, remedy, _span(clause, written)
                    )


def bare_names(program: ParsedProgram) -> Iterator[Mistake]:
    """Find an ordinary word that would be filled in, and a parameter that would not be."""
    for clause in program.clauses:
        for text, names, is_doc in _sentences(clause):
            braced = {field.name for field in braced_fields(text)}
            for word in re.finditer(r"(?<![\w{])\w+", text):
                name = word[0]
                if name not in names or name in braced:
                    continue
                is_ordinary = _is_ordinary(word, names)
                if is_ordinary and not braced:
                    message = f"the word {name} will be replaced by the variable {name}'s value"
                    remedy = "put braces round the names to fill in, or rename the variable"
                elif braced and is_doc and not is_ordinary and not _is_in_title(word, names):
                    message = f"{name} will not be filled in, since this sentence has braces"
                    remedy = f"write {{{name}}}"
                else:
                    continue
                phrase = " ".join(text[word.start() :].split()[:2])
                span = _span(clause, phrase, len(name))
                yield Mistake("bare_name", clause, None, message, remedy, span)
                break


def _sentences(clause: ParsedClause) -> Iterator[Sentence]:
    comments = clause.sentence.comments
    if not comments:
        return
    for doc in read_docs(comments):
        yield from ((text, doc.parameters, True) for text in (doc.sentence, *doc.negatives))
    said = read_clause_words(comments)
    for text in filter(None, (said.reason, said.negative)):
        yield text, tuple(clause.sentence.variables), False


def _faults(
    program: ParsedProgram, clause: ParsedClause, text: str, names: tuple[str, ...]
) -> Iterator[tuple[str, str, str]]:
    """Yield each faulty field as it is written, with what is wrong and the remedy."""
    for field in braced_fields(text):
        if field.name not in names:
            known = f"there are {', '.join(names)}" if names else "there are none here"
            message = f"{field.written} names no variable, so it will not be filled in"
            yield field.written, message, did_you_mean(field.name, names) or known
        elif fault := format_fault(field):
            yield field.written, *fault
        elif field.format == "words" and field.options and program.complete:
            table = field.options[0]
            if not program.own(clause.module, (table, 2)):
                message = f"{field.written} looks for facts of {table}/2, and there are none"
                yield field.written, message, f"add some, or write {{{field.name}:words}}"
    for found in re.finditer(r"\{(\w+)(\})?", BRACED.sub(_unless_a_field, text)):
        if found[1] in names:
            yield found[0], f"the brace before {found[1]} is not closed", "add a }"
        elif found[2] and found[1][1:] and (meant := found[1][0].upper() + found[1][1:]) in names:
            yield found[0], f"{found[0]} names no variable", f"did you mean {meant}?"


def _unless_a_field(found: re.Match[str]) -> str:
    return "" if braced_fields(found[0]) else found[0]


def _is_ordinary(word: re.Match[str], names: tuple[str, ...]) -> bool:
    """Tell whether a variable's name stands in a sentence as a word of English."""
    text, name = word.string, word[0]
    if name == "I" and FIRST_PERSON.match(text, word.end()):
        return True
    if _is_in_title(word, names):
        return len(re.findall(rf"\b{name}\b", text)) > 1
    following = re.match(r"(?: [a-z][\w-]*){1,3}", text[word.end() :])
    if name not in OPENERS or not following or not _starts_sentence(text, word.start()):
        return False
    first, *later = following[0].split()
    if first in AFTER_A_NAME:
        return False
    is_verb = first.endswith(("s", "ed", "ly"))
    return not is_verb or (not AUXILIARIES.isdisjoint(later) and later[0] not in ("and", "what"))


def _is_in_title(word: re.Match[str], names: tuple[str, ...]) -> bool:
    """Tell whether a word is part of a name in capitals, such as Child Benefit."""
    after = re.match(r" ([A-Z][a-z]+)\b", word.string[word.end() :])
    before = re.search(r"\w ([A-Z][a-z]+) $", word.string[: word.start()])
    return any(found and found[1] not in names for found in (after, before))


def _starts_sentence(text: str, place: int) -> bool:
    return not place or text[:place].endswith((". ", "! ", "? "))


def _span(clause: ParsedClause, words: str, width: int | None = None) -> tuple[int, int] | None:
    """Return where some words stand in a clause's comments, if they are on one line."""
    start = clause.source.text.rfind(words, 0, clause.sentence.start)
    is_there = start >= 0 and any(words in comment for comment in clause.sentence.comments)
    return (start, start + (width or len(words))) if is_there else None
