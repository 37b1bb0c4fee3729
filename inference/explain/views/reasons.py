"""Choosing the lines of a view: which steps are reasons, how chains lie flat, and when a person is
named in full. Proofs can be huge and deep, so this looks only as far as is shown, in a loop.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf

from inference.explain.builtin_sentences import FORALL, INEQUALITIES, JOINED, is_plain, is_reason
from inference.explain.tallies import GATHERERS, result_name
from inference.explain.views.node import Node
from kb.clauses import key_of, unqualified
from kb.templates import fields_of
from kb.terms import Compound, Term, subterms

SKIPPED_PER_LINE = 50  # steps of working that a view passes over, for each line that it may show
SHORTEST_CHAIN = 3  # links, where every step is shown
WRITTEN_NUMBER = re.compile(r"[0-9][0-9,]{0,30}(?:\.[0-9]{1,30})?")
CHAIN_NOTE = "a chain: each link also rests on the next"


class Reasons:
    """The lines to show beneath each line of one view. With `steps`, no step is passed over.

    A view of at most `lines` stops at the nodes in `unexplored`, which are best shown folded.
    """

    def __init__(self, root: Node, steps: bool, lines: int | None) -> None:
        self.unexplored: set[Node] = set()
        self._wording = root.wording
        self._steps = steps or not root.wording.is_documented
        self._lines = lines or inf
        self._skipped = 0
        self._own: dict[Node, list[Node]] = {}
        self._below: dict[Node, Sequence[Node]] = {}
        self._plain: set[Node] = set()  # the nodes with no file that stand in an undocumented one
        self._chains: set[Node] = set()

    def below(self, node: Node) -> Sequence[Node]:
        if node in self.unexplored:
            return node.because
        if node not in self._below:
            self._below[node] = self._flattened(node)
        return self._below[node]

    def note(self, node: Node, own: str | None) -> str | None:
        """Return the remark on a line that is shown with what is `below` it."""
        if node not in self._chains:
            return own
        return f"{own}; {CHAIN_NOTE}" if own else CHAIN_NOTE

    def texts(self, lines: Sequence[Node]) -> list[tuple[str, str | None]]:
        """Return each line's text and own note, with a full name only where it first appears."""
        people = self._wording.people
        if not people:
            return [(node.text, node.note) for node in lines]
        names: dict[str, str] = {}
        listening = self._wording.calling(lambda who: names.setdefault(who, people.name(who)))
        for node in lines:
            node.worded(listening)
            node.noted(listening)
        bearers = Counter(names.values())
        met: set[str] = set()

        def call(person: str) -> str:
            is_known = person in met and bearers[names[person]] == 1
            met.add(person)
            return names[person] if is_known else people.label(person)

        introducing = self._wording.calling(call)
        return [(node.worded(introducing), node.noted(introducing)) for node in lines]

    # Working

    def _shows_all(self, node: Node) -> bool:
        """Tell whether every step beneath a node is shown, as in a file without doc comments."""
        if self._steps:
            return True
        if node.kind == "rule" and node.source:
            return _file_of(node) not in self._wording.documented_files
        return node in self._plain

    def _reasons(self, node: Node) -> list[Node]:
        """Return the steps beneath a node, with the reasons beneath any working in its place."""
        if node in self._own:
            return self._own[node]
        if self._shows_all(node):
            found = self._own[node] = list(node.because)
            self._plain.update(each for each in found if not (self._steps or each.source))
            return found
        found = self._own[node] = []
        seen: set[Node] = set()
        pending: list[tuple[Node, Iterator[Node], bool]] = [(node, iter(node.because), False)]
        while pending:
            above, steps, is_hushed = pending.pop()
            for step in steps:
                if step.is_hidden and step.holds:
                    continue
                if not self._is_working(step, above, is_hushed):
                    found.append(step)
                elif step.because and step not in seen:
                    seen.add(step)
                    if self._may_skip():
                        hushes = self._is_marked(step) if step.kind == "rule" else is_hushed
                        pending += (above, steps, is_hushed), (step, iter(step.because), hushes)
                        break
                    self.unexplored.add(step)
                    found.append(step)
        if node.kind == "rule":  # beneath a count, a repeat is what the reader must see
            found[:] = {_identity(each): each for each in found}.values()
        return found

    def _may_skip(self) -> bool:
        self._skipped += 1
        return self._skipped <= SKIPPED_PER_LINE * self._lines

    def _is_marked(self, step: Node) -> bool:
        """Tell whether a clause is working by its author's word. Bundled helpers need no mark."""
        is_bundled = self._wording.documented_files.get(_file_of(step), False)
        return step.is_working or (is_bundled and step.template is None)

    def _is_working(self, step: Node, above: Node, is_hushed: bool) -> bool:
        """Tell whether a step has no line of its own. It `is_hushed` in a clause that is marked."""
        if step.is_always_shown or step.kind in ("told", "unknown", "row"):
            return False
        if step.holds is False:
            fails_below = any(each.holds is False for each in step.because)
            return step.is_working and fails_below and not step.note
        if step.kind in ("builtin", "absent"):
            return self._is_working_call(step, above, is_hushed)
        if self._is_marked(step):
            return True
        if step.template or step.note or _file_of(step) not in self._wording.documented_files:
            return False
        is_helper = step.kind == "rule" or key_of(step.goal) == key_of(above.goal)
        return is_helper and any(isinstance(each, list) for each in _arguments(step.goal))

    def _is_working_call(self, step: Node, above: Node, is_hushed: bool) -> bool:
        """Tell whether a built-in goal or a negation is working. Tests and counts are reasons."""
        holds = step.kind != "absent"
        goal = step.goal if holds else _arguments(step.goal)[0]
        is_bundled = self._wording.documented_files.get(_file_of(above), False)
        if not (step.is_working or (is_bundled and step.template is None)):
            return False
        if holds and (key_of(goal) in GATHERERS or key_of(goal) == FORALL):
            is_told = key_of(goal) == FORALL or result_name(goal) or not step.because or step.note
            return is_hushed or not is_told
        if step.holds is None and holds and not step.because:
            return False  # a test that an unknown value leaves open
        tests = [each for each in ([goal] if holds else _tests(goal)) if is_reason(each, holds)]
        if not tests:  # nothing beneath a negation can speak for it
            has_sentence = (step.template or step.negative) and key_of(goal) not in JOINED
            return holds or is_hushed or is_bundled or not has_sentence
        if is_bundled and holds and (key_of(goal) or ("", 0))[0] in INEQUALITIES:
            return True
        if not is_hushed:
            return holds and self._is_stated(goal, above)
        stated = (each for each in above.because if each.template and not each.is_working)
        return set(_values(tests)).isdisjoint(_values([each.goal for each in stated]))

    def _is_stated(self, test: Term, rule: Node) -> bool:
        """Tell whether a rule's own `@reason` gives every value that one of its tests compares."""
        if not rule.template or rule.template not in self._wording.clause_reasons:
            return False
        fields = fields_of(rule.template, tuple(rule.values))
        stated = _values([rule.values[each.name] for each in fields])
        written = (each.replace(",", "") for each in WRITTEN_NUMBER.findall(rule.template))
        return {*_values(test)} <= {*stated, *map(Fraction, written)}

    # Chains

    def _links(self, node: Node) -> list[Node]:
        """Return the reasons of a rule that are its own predicate again, by a rule."""
        if node.kind != "rule" or node.holds is False or node.is_always_shown:
            return []
        key = key_of(node.goal)
        return [
            each
            for each in self._reasons(node)
            if each.kind == "rule"
            and each.holds is node.holds
            and key_of(each.goal) == key
            and not (each.is_always_shown or each in self.unexplored)
        ]

    def _flattened(self, node: Node) -> Sequence[Node]:
        links = self._links(node)
        if not links:
            return self._reasons(node)
        if not self._shows_all(node) and self._is_mere_link(node, is_head=True):
            return self._without_links(node)
        return self._with_links(node)

    def _is_mere_link(self, node: Node, is_head: bool = False) -> bool:
        """Tell whether a step only joins its reasons to the rest of a chain."""
        links, reasons = self._links(node), self._reasons(node)
        if is_head:
            if not all(map(self._is_mere_link, links)) and any(map(self._links, links)):
                return False
        elif node.note or node.template in self._wording.clause_reasons:
            return False
        if len(links) > 1:
            return len(links) == len(node.because)
        return len(reasons) > 1 if links else len(reasons) == 1

    def _without_links(self, head: Node) -> list[Node]:
        """Return the reasons along a chain in order, as the parents from ancestor to descendant."""
        found: list[Node] = []
        passed: set[Node] = set()
        pending = [(head, True)]
        while pending:
            node, is_link = pending.pop()
            if not is_link or node in passed or not (node is head or self._is_mere_link(node)):
                found.append(node)
            elif len(passed) >= self._lines:
                self.unexplored.add(node)
                found.append(node)
            else:
                passed.add(node)
                links = self._links(node)
                pending += [(each, each in links) for each in reversed(self._reasons(node))]
        return found

    def _with_links(self, head: Node) -> list[Node]:
        """Return the links of a chain one below the other, each with its other reasons."""
        chain = [head]
        while len(links := self._links(chain[-1])) == 1 and links[0] not in self._below:
            chain.append(links[0])
            if len(chain) > self._lines:
                self.unexplored.add(links[0])
                break
        if len(chain) <= SHORTEST_CHAIN:
            return self._reasons(head)
        for link, after in pairwise(chain):
            self._below[link] = [each for each in self._reasons(link) if each is not after]
        self._chains.add(head)
        return [*self._below[head], *chain[1:]]


def _tests(goal: Term) -> list[Term]:
    """Return the goals that a condition is made of."""
    found, pending = [], [goal]
    while pending:
        part = unqualified(pending.pop(), "")[1]
        if key_of(part) in JOINED:
            pending += _arguments(part)
        else:
            found.append(part)
    return found


def _values(goal: Term) -> list[Term]:
    return [each for each in subterms(goal) if is_plain(each)]


def _arguments(goal: Term) -> tuple[Term, ...]:
    return goal.args if isinstance(goal, Compound) else ()


def _file_of(node: Node) -> str:
    return (node.source or "").rpartition(":")[0]


def _identity(node: Node) -> object:
    """Return what is the same for two uses of one fact, or of one negation."""
    is_leaf = node.kind in ("fact", "row", "absent") and node.holds
    return (node.source, node.written) if is_leaf else node
