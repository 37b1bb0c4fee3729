"""The people of a family tree: their labels in explanations, and named/2, which finds them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

from inference.errors import existence_error, indicator
from inference.kernel.constants.layout import Clause, Pred, Shape
from inference.program.builtin_registry import Result, builtin
from inference.program.origins import LINE_BITS
from inference.runtime.argument_checks import need_text
from inference.runtime.runtime import Runtime
from kb import formats
from kb.clauses import Key
from kb.doc_comments import read_docs
from kb.sources import DataSource, rules_folder
from kb.terms import Compound, String, Term, Var

PERSON_FACTS = (
    ("person", 1),
    ("name", 2),
    ("other_name", 2),
    ("title", 2),
    ("born", 2),
    ("died", 2),
)
# Letters that Unicode does not count as a plain letter with an accent.
PLAIN_LETTERS = str.maketrans(
    dict(zip("øłđðħı", "olddhi", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
Table = dict[Term, list[Term]]  # the second arguments of a predicate, by the first
Index = dict[str, list[tuple[Term, frozenset[str]]]]  # for a word: who has it, among which words


def people_of(runtime: Runtime) -> "People":
    """Return the people of a program as it stands."""
    people: People | None = runtime.extensions.get(People)
    if people is not None and people.generation == runtime.db.generation:
        return people
    defined = runtime.store.defined("user")
    stamp = [
        runtime.store.get(defined[key], Pred.CHANGED) if key in defined else 0
        for key in PERSON_FACTS
    ]
    if people is None or people.stamp != stamp:
        people = runtime.extensions[People] = People(runtime, stamp)
    people.generation = runtime.db.generation
    return people


def suggest_family(runtime: Runtime, key: Key) -> str | None:
    """Say so if an unknown predicate is a kinship term, and a family tree is loaded without it."""
    if not people_of(runtime):
        return None
    folder = rules_folder() / "family"
    files = [folder / "family.pl", *folder.glob("parts/*.pl")]
    docs = read_docs(line for file in files for line in file.read_text("utf-8").splitlines())
    is_kinship = key in {(doc.name, doc.arity) for doc in docs}
    return "the rule set family has one: add family to the sources" if is_kinship else None


class People:
    """The people of the loaded family trees, with their names and labels.

    It is a view of the facts in `PERSON_FACTS`, each predicate of which is read on first use.
    """

    def __init__(self, runtime: Runtime, stamp: list[int]) -> None:
        self._runtime = runtime
        self.stamp = stamp
        self.generation = -1  # of the program, when the stamp was last checked
        self._trees = {
            loaded.number
            for loaded in runtime.origins.files
            if isinstance(loaded.source, DataSource) and loaded.source.form == ".ged"
        }
        self._tables: dict[str, Table] = {}
        self._labels: dict[str, Var] = {}

    def __bool__(self) -> bool:
        """Whether anyone has a label, which only the people of GEDCOM files have."""
        return bool(self._trees)

    def __contains__(self, term: Term) -> bool:
        return bool(self._trees) and isinstance(term, str) and term in self._ids

    def name(self, person: str) -> str:
        return next(iter(self._texts("name", person)), "unnamed")

    def particulars(self, person: str) -> str:
        """Return what tells a person from namesakes, as in `1819–1901, i1`."""
        born, died = (self._table(name).get(person, [None])[0] for name in ("born", "died"))
        return ", ".join(filter(None, (formats.lifespan(born, died), person)))

    def label(self, person: str) -> str:
        return f"{self.name(person)} ({self.particulars(person)})"

    def labelled(self, term: Term, call: Callable[[str], str] | None = None) -> Term:
        """Return a term that is written with labels, or with what `call` calls each person.

        Each person is a variable of that name.
        """
        if not self._trees:
            return term
        if isinstance(term, str):
            return self._stand_in(term, call)
        done: dict[int, Term] = {}
        pending: list[Term] = [term]
        while pending:
            part = pending[-1]
            inner = part.args if isinstance(part, Compound) else part if type(part) is list else ()
            if waiting := [each for each in inner if id(each) not in done]:
                pending += waiting
            elif isinstance(part, Compound):
                done[id(pending.pop())] = Compound(part.functor, tuple(done[id(x)] for x in inner))
            elif inner:
                done[id(pending.pop())] = [done[id(each)] for each in inner]
            else:
                done[id(pending.pop())] = self._stand_in(part, call)
        return done[id(term)]

    def worded(self, value: Term, call: Callable[[str], str] | None = None) -> str | None:
        """Return how a sentence about a family tree says a person or a date."""
        if not self._trees:
            return None
        return (call or self.label)(str(value)) if value in self else formats.date_words(value)

    def named(self, text: str) -> list[Term]:
        """Return those who have all these words in one name, or else in their names and titles.

        Those whose name has the fewest other words come first.
        """
        wanted = _words(text)
        return _search(self._by_name, wanted) or _search(self._by_anything, wanted)

    def _stand_in(self, term: Term, call: Callable[[str], str] | None) -> Term:
        if not isinstance(term, str) or term not in self:
            return term
        if call:
            return Var(call(term))
        if term not in self._labels:
            self._labels[term] = Var(self.label(term))
        return self._labels[term]

    @cached_property
    def _ids(self) -> set[Term]:
        store = self._runtime.store
        with self._runtime.lock:
            pred = store.defined("user").get(("person", 1))
            return {
                store.contents(clause)[0][0]
                for clause in (store.clauses(pred) if pred else ())
                if store.get(clause, Clause.ORIGIN) >> LINE_BITS in self._trees
            }

    def _table(self, name: str) -> Table:
        if name not in self._tables:
            store = self._runtime.store
            table: Table = {}
            with self._runtime.lock:
                pred = store.defined("user").get((name, 2))
                for clause in store.clauses(pred) if pred else ():
                    if store.shape(clause) < Shape.OPEN and not store.is_uncertain(clause):
                        person, value = store.contents(clause)[0]
                        if isinstance(person, str | int):
                            table.setdefault(person, []).append(value)
            self._tables[name] = table
        return self._tables[name]

    def _texts(self, name: str, person: Term) -> list[str]:
        values = self._table(name).get(person, [])
        texts = (each.text if isinstance(each, String) else each for each in values)
        return [text for text in texts if isinstance(text, str)]

    @cached_property
    def _by_name(self) -> Index:
        return _index(
            (person, text)
            for name in ("name", "other_name")
            for person in self._table(name)
            for text in self._texts(name, person)
        )

    @cached_property
    def _by_anything(self) -> Index:
        names = ("name", "other_name", "title")
        everyone = dict.fromkeys(person for name in names for person in self._table(name))
        return _index(
            (person, " ".join(text for name in names for text in self._texts(name, person)))
            for person in everyone
        )


def _index(texts: Iterable[tuple[Term, str]]) -> Index:
    index: Index = {}
    for person, text in texts:
        entry = person, _words(text)
        for word in entry[1]:
            index.setdefault(word, []).append(entry)
    return index


def _search(index: Index, wanted: frozenset[str]) -> list[Term]:
    entries = min((index.get(word, []) for word in wanted), key=len, default=[])
    found = sorted((each for each in entries if wanted <= each[1]), key=lambda each: len(each[1]))
    return list(dict.fromkeys(person for person, _ in found))


def _words(text: str) -> frozenset[str]:
    """Return the words of a text, in small letters with no accents."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(char for char in letters if not unicodedata.category(char).startswith("M"))
        text = text.translate(PLAIN_LETTERS)
    return frozenset(re.findall(r"[^\W_]+", text))


@builtin("named(+Words, ?Person)", pure=True)
def named(runtime: Runtime, words: Term, _: Term) -> Result:
    """Person has a name with all of Words in it, whatever their order, case and accents.
    It searches the facts of `name/2` and `other_name/2`, and those of `title/2` too if that
    finds nobody."""
    if ("name", 2) not in runtime.store.defined("user"):
        error = existence_error("procedure", indicator("named", 2))
        error.remedy = "the built-in named/2 searches a GEDCOM file, and none is loaded"
        raise error
    return [(None, person) for person in people_of(runtime).named(need_text(words))]
