"""Seeing that each row of a table has a key of its own."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from kb.data.batches import term_of
from kb.data.faults import TableError, atom, shown
from kb.data.grid import Block
from kb.data.table import Table, only
from kb.terms import Compound
from kb.writer import write_term


class Keys:
    """The keys so far. `policy` says which of the rows that share one count."""

    def __init__(self, table: Table, index: int, policy: str | None) -> None:
        self._table, self._index, self._policy = table, index, policy
        self._name = atom(table.names[index])
        self._seen: set[Hashable] = set()
        self._to_come: Counter[Hashable] = Counter()
        self.left_out = 0
        if policy == "last":
            for block, _ in table.blocks():
                self._to_come.update(self._of(block))

    def take(self, block: Block, may_be_empty: bool) -> Block:
        """Return the rows that count."""
        keys = self._of(block)
        distinct = set(keys)
        if None in distinct and not may_be_empty:
            cause = f"the key {self._name} is empty"
            remedy = "fill it in, or count such rows as undecided with {}"
            line = block.lines[keys.index(None)]
            raise self._table.fail(line, cause, remedy, f"required([{self._name}])")
        if self._policy == "all" or (self._policy != "last" and self._take_new(keys, distinct)):
            return block
        chosen = [key is None or self._is_chosen(key) for key in keys]
        if self._policy is None and not all(chosen):
            raise self._repeated(block, chosen.index(False))
        self.left_out += chosen.count(False)
        return only(block, chosen)

    def firsts(self, block: Block) -> list[bool] | None:
        """Return which rows are the first to give facts about their key, or None if all are."""
        if self._policy != "all":
            return None
        keys = self._of(block)
        return None if self._take_new(keys, set(keys)) else list(map(self._is_chosen, keys))

    def _take_new(self, keys: list[Any], distinct: set[Hashable]) -> bool:
        """Take all the keys at one stroke, unless one of them is repeated."""
        are_new = len(distinct) == len(keys) and self._seen.isdisjoint(keys)
        if are_new:
            self._seen |= distinct
        return are_new

    def _is_chosen(self, key: Hashable) -> bool:
        if self._policy == "last":
            self._to_come[key] -= 1
            return not self._to_come[key]
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _of(self, block: Block) -> list[Any]:
        keys = block.columns[self._index]
        if {list, Compound}.isdisjoint(map(type, keys)):
            return keys
        return [(repr(key),) if isinstance(key, list | Compound) else key for key in keys]

    def _repeated(self, block: Block, at: int) -> TableError:
        key = self._of(block)[at]
        earlier = next(
            each.lines[keys.index(key)]
            for each, _ in self._table.blocks()
            if key in (keys := self._of(each))
        )
        value = shown(write_term(term_of(block.columns[self._index][at])))
        cause = f"the key {self._name} is {value} again, as in row {earlier}"
        remedy = "mend it, or say which row counts with {}, or last or all"
        return self._table.fail(block.lines[at], cause, remedy, "repeated_keys(first)")
