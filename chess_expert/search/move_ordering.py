"""Move ordering: the hash move, good captures, killers, quiet moves, and then bad captures.

`priorities` runs parallel to the generator's `moves`. A ply's moves are rated only once the hash
move has failed, its quiet moves only after the killers, and a capture's exchange is worked out only
when its turn comes. `killers` holds two quiet moves a ply that caused a cut-off.

A *step* is a move as `piece << 6 | target`, and `steps[ply + 2]` is the one made at `ply`. The
history heuristic keeps three scores for a quiet step. One is in `history`, by its move and by
whether it leaves or enters a square that `threats[ply]` has. Two are in
`continuations[earlier << 10 | step]`, one after each of the two steps before it.
`capture_history[step << 3 | victim]` does the same for a capture.
"""

from array import array

import cython

from chess_expert.search.bitboards import zeroed

if not cython.compiled:
    from chess_expert.search.constants import Side, Size
    from chess_expert.search.exchange import first_gain, static_exchange
    from chess_expert.search.move_generation import MoveGenerator

CAPTURE_PRIORITY = 1 << 28
KILLER_PRIORITY = 1 << 26
QUIET_PRIORITY = 1 << 24  # of a quiet move whose history has not been looked up
HISTORY_BITS = 14  # each of the three history scores stays within this many bits and a sign


class MovePicker:
    """Hands out the moves of each ply, likeliest first, and learns from cut-offs."""

    def __init__(self, generator: "MoveGenerator") -> None:
        self.generator = generator
        self.board = self.generator.board
        self.moves = self.generator.moves
        self.priorities = array("i", [0]) * len(self.moves)
        self.unrated = array("i", [0]) * (Size.PLIES + 1)
        self.killers = array("i", [0]) * (2 * Size.PLIES + 4)
        self.steps = array("i", [0]) * (Size.PLIES + 2)
        self.history = array("h", [0]) * (8 << 12)
        self.capture_history = array("h", [0]) * (1 << 13)
        self.threats = array("Q", [0]) * (Size.PLIES + 1)
        self.continuations = zeroed(2 << 20).cast("h")

    def share_histories(self, other: "MovePicker") -> None:
        """Learn together with another thread's picker. A lost update does no harm."""
        self.history = other.history
        self.capture_history = other.capture_history
        self.continuations = other.continuations

    def prepare(self, ply: int, quiet: bool, hash_move: int) -> int:
        """Generate the moves of `ply`, and return where they end."""
        start = ply * Size.MOVES
        end = self.generator.generate(ply, quiet)
        self.unrated[ply] = start
        self.threats[ply] = 0
        self.killers[2 * ply + 2] = 0
        self.killers[2 * ply + 3] = 0
        if hash_move:
            for index in range(start, end):
                if self.moves[index] == hash_move:
                    self.moves[index] = self.moves[start]
                    self.moves[start] = hash_move
                    self.priorities[start] = CAPTURE_PRIORITY
                    self.unrated[ply] = start + 1
                    break
        return end

    def pick(self, ply: int, index: int, end: int) -> int:
        """Bring the best of the moves left to `index` and return it. Most nodes need only one."""
        if index < self.unrated[ply]:
            return self.moves[index]
        if index == self.unrated[ply]:
            for other in range(index, end):
                self.priorities[other] = self.priority(self.moves[other], ply)
        while True:
            best = index
            priority = self.priorities[index]
            for other in range(index + 1, end):
                best = other if self.priorities[other] > priority else best
                priority = max(priority, self.priorities[other])
            move = self.moves[best]
            if priority == QUIET_PRIORITY:
                for other in range(index, end):
                    if self.priorities[other] == QUIET_PRIORITY:
                        self.priorities[other] = self.history_score(self.moves[other], ply)
            elif priority >= CAPTURE_PRIORITY and not self.is_sound(move):
                self.priorities[best] -= 2 * CAPTURE_PRIORITY
            else:
                break
        self.moves[best] = self.moves[index]
        self.priorities[best] = self.priorities[index]
        self.moves[index] = move
        self.priorities[index] = priority
        return move

    def priority(self, move: int, ply: int) -> int:
        if not self.is_quiet(move):
            order = first_gain(self.board, move) * 16 + (
                self.capture_history[self.capture_slot(move)] >> 2
            )
            return order + CAPTURE_PRIORITY + (1 << HISTORY_BITS)
        if move == self.killers[2 * ply]:
            return KILLER_PRIORITY + 1
        if move == self.killers[2 * ply + 1]:
            return KILLER_PRIORITY
        return QUIET_PRIORITY

    def keep_forcing(self, index: int, end: int) -> int:
        """Keep only the captures, promotions and checks from `index` on, and return their end."""
        for other in range(index, end):
            move = self.moves[other]
            if not self.is_quiet(move) or self.board.checks_directly(move):
                self.moves[index] = move
                self.priorities[index] = self.priorities[other]
                index += 1
        return index

    def is_quiet(self, move: int) -> bool:
        target = move >> 6 & 63
        if move >> 12 or self.board.squares[target]:
            return False
        return target != self.board.en_passant or not self.board.victim(move)

    def is_sound(self, capture: int) -> bool:
        if self.board.victim(capture) >= self.board.squares[capture & 63] & 7:
            return True
        return static_exchange(self.board, capture) >= 0

    def is_bad_capture(self, index: int) -> bool:
        return self.priorities[index] < -KILLER_PRIORITY

    def is_killer(self, index: int) -> bool:
        return self.priorities[index] >= KILLER_PRIORITY

    def step(self, move: int) -> int:
        return self.board.squares[move & 63] << 6 | move >> 6 & 63

    def capture_slot(self, capture: int) -> int:
        return self.step(capture) << 3 | self.board.squares[capture >> 6 & 63] & 7

    def history_slot(self, move: int, ply: int) -> int:
        if not self.threats[ply]:
            self.threats[ply] = self.board.attacked_by(self.board.side ^ Side.BLACK)
        flees = self.threats[ply] >> (move & 63) & 1
        dares = self.threats[ply] >> (move >> 6 & 63) & 1
        return flees << 14 | dares << 13 | self.board.side << 9 | move

    def history_score(self, move: int, ply: int) -> int:
        """Return how well a quiet move has done in positions like this one."""
        step = self.step(move)
        return (
            self.history[self.history_slot(move, ply)]
            + self.continuations[self.steps[ply + 1] << 10 | step]
            + self.continuations[self.steps[ply] << 10 | step]
        )

    def reward(self, ply: int, index: int, depth: int) -> None:
        """Remember a move that caused a cut-off, and those before it that did not."""
        move = self.moves[index]
        bonus = min(240 * depth - 120, 2000)
        quiet = self.is_quiet(move)
        if quiet and move != self.killers[2 * ply]:
            self.killers[2 * ply + 1] = self.killers[2 * ply]
            self.killers[2 * ply] = move
        self.adjust(move, ply, bonus)
        for earlier in range(ply * Size.MOVES, index):
            if quiet or not self.is_quiet(self.moves[earlier]):
                self.adjust(self.moves[earlier], ply, -bonus)

    def reward_last(self, ply: int, depth: int) -> None:
        """Remember that no answer was found to the quiet step that led here."""
        for back in range(2):
            slot = self.steps[ply - back] << 10 | self.steps[ply + 1]
            self.continuations[slot] = with_bonus(self.continuations[slot], min(120 * depth, 1000))

    def adjust(self, move: int, ply: int, bonus: int) -> None:
        if not self.is_quiet(move):
            self.capture_history[self.capture_slot(move)] = with_bonus(
                self.capture_history[self.capture_slot(move)], bonus
            )
            return
        slot = self.history_slot(move, ply)
        self.history[slot] = with_bonus(self.history[slot], bonus)
        for back in range(2):
            slot = self.steps[ply + back] << 10 | self.step(move)
            self.continuations[slot] = with_bonus(self.continuations[slot], bonus)


def with_bonus(history_score: int, bonus: int) -> int:
    """Add to a history score, less the nearer it is to its limit, so that old results fade."""
    return history_score + bonus - (history_score * max(bonus, -bonus) >> HISTORY_BITS)
