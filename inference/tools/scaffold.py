"""Write the first files of a domain, as a model to copy: `hornbook new`."""

import os
from pathlib import Path

from kb.errors import HornbookError, UsageError
from kb.support.atomic_files import write_atomically
from kb.writer import write_term

RULES = """\
% {name}: facts and rules. These ones decide who may borrow a book. Put your own in their place.
% The tests are in {name}.plt.

% A fact says what is so. A name starts with a small letter, and a full stop ends each fact.
% The comment above a predicate gives Hornbook the words for its explanations.

%! age(?Reader, ?Years)
%  Reader is Years years old.
age(ada, 34).
age(ben, 9).
age(cleo, 52).

%! minimum_age(?Book, ?Years)
%  Book is for readers of Years and over.
minimum_age(heidi, 7).
minimum_age(dracula, 14).

%! owes_fine(?Reader)
%  Reader owes a fine.
owes_fine(cleo).

% A rule says what follows. Read `:-` as "if", a comma as "and", and `\\+` as "not".
% A word with a capital is a variable: it stands for the same thing throughout its rule.

%! old_enough(?Reader, ?Book)
%  Reader is old enough for Book.
old_enough(Reader, Book) :-
    age(Reader, Years),
    minimum_age(Book, Minimum),
    Years >= Minimum.

%! may_borrow(?Reader, ?Book)
%  Reader may borrow Book.
may_borrow(Reader, Book) :-
    old_enough(Reader, Book),
    \\+ owes_fine(Reader).
"""
TESTS = """\
% The tests of {name}.pl.

:- begin_tests({unit}).

% A test passes if its goal holds.
test(an_adult_may_borrow_a_novel) :-
    may_borrow(ada, dracula).

% With `fail`, it passes if its goal does not hold.
test(a_fine_stops_all_borrowing, fail) :-
    may_borrow(cleo, _).

% With a comparison, the first answer must pass it.
test(a_child_gets_a_book_for_children, Book == heidi) :-
    may_borrow(ben, Book).

% With `set`, the answers must be just these, in any order.
test(who_is_old_enough_for_dracula, set(Reader == [ada, cleo])) :-
    old_enough(Reader, dracula).

:- end_tests({unit}).
"""


def create_domain(name: str | os.PathLike[str]) -> tuple[Path, Path]:
    """Write example rules to NAME.pl and their tests to NAME.plt, and return the two paths.

    If either exists, nothing is written.
    """
    if not isinstance(name, str | os.PathLike):
        raise UsageError(f"the name of a domain is text or a path, not {name!r:.60}")
    name = os.fspath(name)
    stem = name.removesuffix(".plt") if name.endswith(".plt") else name.removesuffix(".pl")
    title = os.path.basename(stem)
    if not title.strip(". ") or not stem.isprintable():
        raise UsageError(f"{name!r} cannot name a file; try a word such as lending")
    rules, tests = Path(f"{stem}.pl"), Path(f"{stem}.plt")
    unit = write_term(title, quoted=True)
    _create({rules: RULES.format(name=title), tests: TESTS.format(name=title, unit=unit)})
    return rules, tests


def _create(files: dict[Path, str]) -> None:
    """Write all the files or none. Each name is claimed first, so nothing can be overwritten."""
    claimed = []
    try:
        for path in files:
            if not path.parent.is_dir():
                raise HornbookError(f"cannot write {path}: there is no folder {path.parent}")
            try:
                path.open("x").close()
            except FileExistsError:
                message = f"{path} exists, so nothing was written; choose another name"
                raise HornbookError(message) from None
            claimed.append(path)
        for path, text in files.items():
            write_atomically(path, text)
    except BaseException:
        for path in claimed:
            path.unlink()
        raise
