"""Draw the answers of a relation as arrows: all of them, or those around one value."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from inference.errors import PrologError
from inference.explain.family_labels import people_of
from inference.explain.views.graphviz import AMBER, MOST_ARROWS, Arrow, Box, Graph
from inference.program import catalogue
from inference.runtime.limits import Limits
from inference.runtime.runtime import Runtime
from inference.runtime.undecided import UndecidedAnswer, undecided_in_words
from kb.errors import HornbookError
from kb.support.did_you_mean import did_you_mean
from kb.terms import Compound, String, Term, Var, variables
from kb.writer import write_canonical, write_term

SUGGESTION_LIMITS = Limits(seconds=1, inferences=200_000)
MAX_NAMESAKES = 10  # that a message lists
WAYS = "name one, as in parent or parent/2, or give a goal, as in 'road(From, To, Miles)'"


class NothingToDraw(HornbookError):
    """What was asked for is valid, but it has no answer."""


class Link(NamedTuple):
    """One answer as an arrow: the keys of its two ends, and its label."""

    start: str
    end: str
    label: str | None = None


class RelationGraph:
    """Builds the graph of a goal's answers.

    The goal's first two variables are the ends of an arrow, and a third is its label.
    """

    def __init__(self, runtime: Runtime, text: str) -> None:
        self._runtime = runtime
        self._goal, self._names = _goal(runtime, text)
        self._people = people_of(runtime)
        self._title = text.strip().removesuffix(".")
        self._values: dict[str, Term] = {}
        self._started = time.monotonic()
        self._inferences = 0
        self.one_way = False  # it could not be asked from one of its ends
        self.undecided: dict[str, UndecidedAnswer] = {}  # by the arrow that each would be

    def whole(self) -> Graph:
        links: dict[Link, None] = {}
        for link in self._ask():
            links[link] = None
            if len(links) > MOST_ARROWS:
                raise self._too_many(
                    f"draw a part of it, as with the `around` option set to {self._example(links)}"
                )
        if not links and self.undecided:
            words = undecided_in_words([*self.undecided.values()], are_more=False, of=self._title)
            raise NothingToDraw(f"Nothing to draw: {words}.")
        if not links:
            raise NothingToDraw(f"Nothing to draw: {self._title} has no answer.")
        return self._graph(self._title, links)

    def around(self, name: str, depth: int) -> Graph:
        """Return the values within `depth` arrows of one, either way, and the arrows among them."""
        centre = self._find(name)
        reached, ring = {centre}, [centre]
        links: dict[Link, None] = {}
        for step in range(depth + 1):
            inner, ring = ring, []
            for key in inner:
                for link in self._touching(key) if step < depth else self._among(key, reached):
                    links[link] = None
                    if len(links) > MOST_ARROWS:
                        fewer = min(step, depth - 1)
                        raise self._too_many(
                            f"try a `depth` of {fewer}" if fewer else "narrow the goal"
                        )
                    ring += [end for end in (link.start, link.end) if end not in reached]
                    reached |= {link.start, link.end}
            if not ring:
                break
        graph = self._graph(f"{self._title} around {self._text(centre)}", links)
        box = graph.boxes[centre] if links else self._box(centre)
        graph.boxes[centre] = replace(box, look={**AMBER, "penwidth": "2.2"})
        return graph

    def _ask(
        self, start: str | None = None, end: str | None = None, limits: Limits | None = None
    ) -> Iterator[Link]:
        ends = zip(self._names, (start, end), strict=False)
        given = {name: self._values[key] for name, key in ends if key is not None}
        with self._runtime.query(self._goal, given, limits=limits) as query:
            try:
                for answer in query:
                    yield Link(*(self._key(answer[name]) for name in self._names))
            finally:
                self._inferences += query.inferences
                for each in query.undecided:
                    values = {**each.bindings, **given}
                    arrow = [values.get(name, [*map(str, each.cells)]) for name in self._names]
                    self.undecided[write_canonical(arrow)] = each

    def _from(self, start: str | None, end: str | None) -> Iterator[Link]:
        """Ask with one end given. A relation that computes one end from the other may refuse."""
        self._check_limits()
        if any(variables(self._values[key]) for key in (start, end) if key is not None):
            return  # it would match everything
        try:
            yield from self._ask(start, end)
        except PrologError as error:
            match error.term:
                case Compound("error", ("instantiation_error", _)):
                    self.one_way = True
                case _:
                    raise

    def _touching(self, key: str) -> Iterator[Link]:
        yield from self._from(key, None)
        yield from self._from(None, key)

    def _among(self, key: str, reached: set[str]) -> list[Link]:
        """Return the arrows from a value on the rim to others in the picture."""
        links = list(islice(self._from(key, None), MOST_ARROWS))
        if len(links) == MOST_ARROWS:  # it may have no end of them, so ask about each pair
            links = [link for end in sorted(reached) for link in islice(self._from(key, end), 100)]
        return [link for link in links if link.end in reached]

    def _check_limits(self) -> None:
        """Hold the many small questions, taken together, to the limits of one."""
        limits = self._runtime.limits
        for resource, used, allowed in (
            ("time", time.monotonic() - self._started, limits.seconds),
            ("inferences", self._inferences, limits.inferences),
        ):
            if allowed is not None and used > allowed:
                raise HornbookError(f"the search of {self._title} {limits.words_for(resource)}")

    def _find(self, name: str) -> str:
        """Return the key of a value, which may be typed as a term or as the picture shows it."""
        readings: list[Term] = [name]
        with suppress(HornbookError):
            term = self._runtime.read(name).term
            readings = [name] if variables(term) else [term, name]
        readings.append(String(name))
        for number, key in enumerate(dict.fromkeys(map(self._key, readings))):
            try:
                if next(self._touching(key), None):
                    return key
            except PrologError:
                if number == 0:  # the other readings are guesses, perhaps of the wrong type
                    raise
        if self._people and (person := self._person(name)):
            return person
        if self.one_way:
            raise NothingToDraw(
                f"Nothing to draw: {self._title} cannot be asked from both ends, "
                f"and no arrow was found at {name}."
            )
        seen: set[str] = set()
        with suppress(HornbookError):
            for link in islice(self._ask(limits=SUGGESTION_LIMITS), MOST_ARROWS):
                seen |= {self._text(link.start), self._text(link.end)}
        hint = did_you_mean(name, sorted(seen - {name}), 2, 0.75, prefix="; ") or "."
        raise NothingToDraw(f"Nothing to draw: no answer to {self._title} has {name}{hint}")

    def _person(self, words: str) -> str | None:
        """Return the key of the one person of a family tree who goes by these words."""
        found = [str(each) for each in self._people.named(words) if each in self._people]
        if len(found) > 1:
            labels = "".join(f"\n  {self._people.label(each)}" for each in found[:MAX_NAMESAKES])
            more = "\n  ..." if found[MAX_NAMESAKES:] else ""
            raise HornbookError(
                f"{len(found):,} people are named {words}; give more words, or an id:{labels}{more}"
            )
        return self._key(found[0]) if found else None

    def _box(self, key: str) -> Box:
        value = self._values[key]
        if isinstance(value, str) and value in self._people:
            return Box(self._people.name(value), remarks=(self._people.particulars(value),))
        return Box(self._text(key))

    def _key(self, value: Term) -> str:
        key = write_canonical(value)
        self._values.setdefault(key, value)
        return key

    def _text(self, key: str, quoted: bool = False) -> str:
        value = self._values[key]
        if not quoted and (words := self._people.worded(value)):
            return words
        if not quoted and not isinstance(value, Compound | list | Var):
            plain = write_term(value, self._runtime.modules["user"].syntax.operators)
            if plain.strip():
                return plain
        return self._runtime.show(
            self._people.labelled(value), names=dict.fromkeys(variables(value), "_")
        )

    def _example(self, links: Iterable[Link]) -> str:
        key = next(iter(links)).start
        first = key if self._values[key] in self._people else self._text(key)
        return first if first.replace("_", "").isalnum() and len(first) < 40 else "X"

    def _too_many(self, remedy: str) -> HornbookError:
        return HornbookError(
            f"{self._title} gives over {MOST_ARROWS:,} arrows, too many for a picture; {remedy}"
        )

    def _graph(self, title: str, links: dict[Link, None]) -> Graph:
        """Draw a pair that holds both ways as one arrow with two heads."""
        graph = Graph(title)
        spellings: dict[str, list[str]] = {}
        for key in dict.fromkeys(end for link in links for end in (link.start, link.end)):
            graph.boxes[key] = self._box(key)
            spellings.setdefault(self._text(key), []).append(key)
        for alike in spellings.values():
            if len(alike) > 1:  # such as 1 and '1'
                graph.boxes.update({key: Box(self._text(key, quoted=True)) for key in alike})
        drawn = set()
        for link in links:
            back = Link(link.end, link.start, link.label)
            if back not in drawn:
                drawn.add(link)
                label = "" if link.label is None else self._text(link.label)
                look = {"dir": "both"} if back != link and back in links else {}
                graph.arrows.append(Arrow(link.start, link.end, label, look))
        if any(arrow.text for arrow in graph.arrows):
            graph.layout = {"rankdir": "LR"}  # so that labels lie along their arrows
        return graph


def _goal(runtime: Runtime, text: str) -> tuple[Term, list[str]]:
    """Return the goal that a text stands for, and the names of its two or three variables."""
    sentence = runtime.read(text)
    match sentence.term:
        case str(name):
            arity = _arity(runtime, name, (2, 3))
        case Compound("/", (str(name), int(arity))):
            arity = _arity(runtime, name, (arity,))
        case Var():
            raise HornbookError(f"{text} is a variable, not a relation: {WAYS}")
        case goal:
            names = [name for name in sentence.variables if not name.startswith("_")]
            if len(names) not in (2, 3):
                raise HornbookError(
                    f"{text} has {', '.join(names) or 'no variables'}, and a picture needs two "
                    "variables, or three with a label; write _ for any that are not to be drawn"
                )
            return goal, names
    names = ["From", "To", "Label"][:arity]
    return Compound(name, tuple(map(Var, names))), names


def _arity(runtime: Runtime, name: str, wanted: tuple[int, ...]) -> int:
    predicates = catalogue.predicates(runtime, "user")
    named = [each for each in predicates if each.name == name]
    arities = [each.arity for each in named if not each.builtin] or [each.arity for each in named]
    for arity in wanted:
        if arity in arities and arity in (2, 3):
            return arity
    if arities:
        known = " and ".join(f"{name}/{arity}" for arity in arities)
        hint = f"; pick them, as in '{name}(From, To{', _' * (max(arities) - 2)})'"
        raise HornbookError(
            f"a picture needs a relation with two places, or three with a label, and there is "
            f"only {known}{hint if max(arities) > 3 else ''}"
        )
    own = sorted({each.name for each in predicates if not each.builtin and each.arity > 1})
    hint = did_you_mean(name, own, 2, 0.7) or "the relation comes first, and then its sources"
    raise HornbookError(f"unknown relation {name}; {hint}")
