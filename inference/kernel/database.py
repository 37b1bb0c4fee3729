"""The store that all of an engine's machines share: atoms, predicates, clauses and code.

It is one area: the boot code and the free lists (see `Boot`), then blocks of any size that hold
predicate records, clauses, clause lists, indexes and compiled code. A block that a running query
may still be reading is retired, not released; `garbage_collection.reclaim` releases it once no
query can reach it.
"""

from typing import TYPE_CHECKING, Any

import cython

from inference.kernel.constants import cells as known

if not cython.compiled:
    from inference.kernel.area import Area, claim, functor_name, push
    from inference.kernel.constants.cells import Tag
    from inference.kernel.constants.instructions import Op
    from inference.kernel.constants.layout import Boot, Pred, Route

if TYPE_CHECKING:
    from inference.kernel.host import Host
    from inference.kernel.machine import Machine

EXACT_SIZES = 32  # words; a larger block is rounded up to an eighth of a power of two
MAX_ATOMS = 1 << 28
ATOM_WORDS = 12  # what an atom takes besides its text
PACKED_FROM = 1 << 16  # atoms
INITIAL_SLOTS = 1 << 12  # always a power of two
HASH_MASK = (1 << 32) - 1


class Database(Area):
    """The atom table, the predicate table and the allocator of the store's blocks."""

    def __init__(self, host: "Host") -> None:
        Area.__init__(self, 1 << 16)
        self.host = host
        self.generation = 0
        self.library_changes = 0  # how much of the generation is the library's loading
        self.undoable = -1  # the generation in which the innermost transaction began
        self.erased = Area(64)  # copies of the clauses that a transaction may have to put back
        self.change_log = Area(64)  # see `builtins.forward_chaining`
        self.is_unsettled = False  # the conclusions of forward rules may be out of date
        self.is_reshaped = False  # the change log is not enough to bring them up to date
        self.is_settling = False  # they are being brought up to date
        self.is_acting = False  # the rule at work is running its action
        self.is_iso = False  # the flag, with which `/` always gives a float
        self.rule = -1  # the number of the forward rule at work
        self.is_exact = False  # for the running query; see `clauses.exact_decimals`
        self.exact_since = -1  # the generation in which the whole program became exact
        self.floats_until = 0  # the floats of clauses up to this generation now stand for decimals
        self.float_preds: list[int] = []  # those with a bit in `Pred.FLOATS`
        self.exact_names: set[int] = set()  # of the predicates with `Route.EXACT`
        self.output_buffer: list[str] = []  # see `fast_paths.output`
        self.convert: Any = None  # while set, decoding gives it each date and each rational
        self.parts_left = 0  # that the term being decoded may still have, if it is to be small
        self.used = 0  # words in blocks and atoms
        self.builtins: list[object] = []  # each a function of the machine, or a `Foreign`
        self.machines: list[Machine] = []
        self.spaces: dict[int, Any] = {}  # each predicate's tables; negated, with proofs
        self.bottom_up: Any = None  # what the host keeps for `relations`, once it is needed
        self.questions: dict[int, Any] = {}  # see `relations.calls`
        self.questions_as_of = self.relation_words = 0
        self.verdicts: dict[int, int] = {}  # see `loops.pruning`
        self.verdicts_as_of = -1
        self.may_be_unknown = False  # some query may meet an unknown value
        self.serial = 0  # of the latest table
        self.retired = Area(256)
        self.retired_words = self.reclaim_at = 0
        self.names: list[Any] = [""] * (known.Atom.NIL >> 3)
        self.atoms = Area(INITIAL_SLOTS)  # a hash table: the low bits of a hash << 28 | the number
        self.records = Area(1024)  # for each atom, the first predicate record of that name
        # An atom of a large knowledge base has None for its name until that is needed. Its text
        # lies here, and `records` holds the offset << 16 | the length, negated.
        self.packed_names = bytearray(1)
        self.is_loading = False  # many facts are being loaded at once
        self.character_atoms = Area(128)  # the atom of each ASCII character, once needed
        self.records.top = len(self.names)
        for cell, name in known.NAMES.items():
            if cell == known.Atom.NIL:  # the empty list is not the atom of that spelling
                self._new_atom(name)
            else:
                self.atom(name)
        self._write_boot_code()

    def drop_relations(self) -> None:
        self.bottom_up = None
        self.questions.clear()
        self.relation_words = 0

    def _write_boot_code(self) -> None:
        self.top = Boot.BOOT_SIZE
        for address, words in (
            (Boot.BACKTRACK, [Op.FAIL]),
            (Boot.SUCCEED, [Op.PROCEED]),
            (Boot.ENTER, [Op.ENTER]),
            (Boot.SCAN, [Op.SCAN]),
            (Boot.MATCH, [Op.MATCH]),
            (Boot.COMPILE, [Op.COMPILE]),
            (Boot.STOP, [Op.STOP]),
            (Boot.ANSWER - 1, [Boot.TWO_LIVE, Op.ANSWER]),
            (Boot.UNWATCH - 1, [Boot.TWO_LIVE, Op.DELIVER]),
            (Boot.DELIVER - 1, [Boot.TWO_LIVE, Op.DELIVER]),
            (Boot.DELIMITER - 1, [Boot.TWO_LIVE, Op.ADD_ANSWER]),
            (Boot.STEP_END - 1, [Boot.TWO_LIVE, Op.CLOSE_STEP]),
            (Boot.TWO_LIVE, [2, 2, -1, -2]),
        ):
            self.write(address, [*words])

    def write(self, address: int, words: list[int]) -> None:
        for value in words:
            self.cells[address] = value
            address += 1

    def atom(self, name: str) -> int:
        """Return the cell of an atom, interning it if it is new."""
        atoms = self.atoms
        code = hash(name) & HASH_MASK
        slot = code & (atoms.limit - 1)
        while atoms.cells[slot]:
            number = atoms.cells[slot] & (MAX_ATOMS - 1)
            if atoms.cells[slot] >> 28 == code and self.atom_text(number) == name:
                return number << 3 | Tag.ATOM
            slot = (slot + 1) & (atoms.limit - 1)
        number = self._new_atom(name)
        atoms.cells[slot] = code << 28 | number
        if 4 * number > 3 * atoms.limit:
            self.atoms = _rehashed(atoms)
        return number << 3 | Tag.ATOM

    def character_atom(self, code: int) -> int:
        """Return the atom of one character."""
        if code >= 128:
            return self.atom(chr(code))
        if self.character_atoms.cells[code] == 0:
            cell = self.atom(chr(code))
            self.character_atoms.cells[code] = cell
        return self.character_atoms.cells[code]

    def _new_atom(self, name: str) -> int:
        if len(self.names) >= MAX_ATOMS:
            raise MemoryError
        number = push(self.records, 0)
        is_packed: bool = self.is_loading and number >= PACKED_FROM
        data = name.encode("utf-8", "surrogatepass") if is_packed else None
        if data is None or len(data) >> 16:
            self.names.append(name)
        else:
            self.records.cells[number] = -(len(self.packed_names) << 16 | len(data))
            self.packed_names.extend(data)
            self.names.append(None)
        self.used += ATOM_WORDS + len(name) // 8
        return number

    def atom_text(self, number: int) -> str:
        """Return the text of an atom by its number, without unpacking it for good."""
        name: str | None = self.names[number]
        if name is not None:
            return name
        span = -self.records.cells[number]
        return self.packed_names[span >> 16 : (span >> 16) + (span & 0xFFFF)].decode(
            "utf-8", "surrogatepass"
        )

    def name(self, cell: int) -> str:
        """Return the text of an atom."""
        name: str | None = self.names[cell >> 3]
        if name is None:
            name = self.names[cell >> 3] = self.atom_text(cell >> 3)
            self.records.cells[cell >> 3] = 0
        return name

    def pass_on_printed(self) -> None:
        """Flush the text that the fast paths have buffered to the current output."""
        if self.output_buffer:
            text = "".join(self.output_buffer)
            self.output_buffer.clear()
            self.host.write_output(text)

    def record(self, module: int, functor: int) -> int:
        """Return a module's record for a functor, making an undefined one if there is none."""
        name = functor_name(functor) >> 3
        if self.records.cells[name] < 0:
            self.name(name << 3)
        pred = self.records.cells[name]
        while pred:
            if (
                self.cells[pred + Pred.FUNCTOR] == functor
                and self.cells[pred + Pred.MODULE] == module
            ):
                return pred
            pred = self.cells[pred + Pred.SAME_NAME]
        pred = self.allocate_zeros(Pred.PRED_SIZE)
        self.cells[pred + Pred.ROUTE] = Route.UNDEFINED
        self.cells[pred + Pred.FUNCTOR] = functor
        self.cells[pred + Pred.MODULE] = module
        if module == known.Atom.SYSTEM or self.name(module).startswith("$"):
            self.cells[pred + Pred.LOCKED] = self.cells[pred + Pred.LIBRARY] = 1
        self.cells[pred + Pred.SAME_NAME] = self.records.cells[name]
        self.records.cells[name] = pred
        return pred

    def allocate(self, size: int) -> int:
        """Return the address of a block of `size` words, with anything in them."""
        size = _rounded(size)
        free = _free_list(size)
        address = self.cells[free]
        if address:
            self.cells[free] = self.cells[address]
        else:
            address = claim(self, size)
        self.used += size
        return address

    def allocate_zeros(self, size: int) -> int:
        address = self.allocate(size)
        for offset in range(size):
            self.cells[address + offset] = 0
        return address

    def release(self, address: int, size: int) -> None:
        """Take back a block that nothing refers to."""
        size = _rounded(size)
        free = _free_list(size)
        self.cells[address] = self.cells[free]
        self.cells[free] = address
        self.used -= size

    def retire(self, address: int, size: int, made: int) -> None:
        """Give up a block that calls begun since generation `made` may be reading.

        A clause is retired with its size negated, since it has code to release too.
        """
        self.retired_words += max(size, -size)
        entry = claim(self.retired, 4)
        self.retired.cells[entry] = address
        self.retired.cells[entry + 1] = size
        self.retired.cells[entry + 2] = made
        self.retired.cells[entry + 3] = self.generation


def _rehashed(atoms: Area) -> Area:
    """Return a table of twice the size. A dict would take five times the memory."""
    larger = Area(2 * atoms.limit)
    for old in range(atoms.limit):
        if atoms.cells[old]:
            slot = atoms.cells[old] >> 28 & (larger.limit - 1)
            while larger.cells[slot]:
                slot = (slot + 1) & (larger.limit - 1)
            larger.cells[slot] = atoms.cells[old]
    return larger


def _size_step(size: int) -> int:
    """Return the base-2 logarithm of the distance between block sizes around `size`."""
    shift = 0
    while (size - 1) >> shift >= 16:
        shift += 1
    return shift


def _rounded(size: int) -> int:
    if size <= EXACT_SIZES:
        return size
    shift = _size_step(size)
    return (((size - 1) >> shift) + 1) << shift


def _free_list(size: int) -> int:
    """Return where the free blocks of a rounded size are chained from."""
    if size <= EXACT_SIZES:
        return Boot.FREE_LISTS + size
    shift = _size_step(size)
    return Boot.FREE_LISTS + EXACT_SIZES + 8 * (shift - 3) + (size >> shift)
