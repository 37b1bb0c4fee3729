"""Count a move through, as a player does: I go there, they find their best reply, I follow up.

The count knows only material and mate. It ends with the mover's second move, when whatever hangs
is taken as lost; if that move is a check, it goes on to the capture or the mate that follows.
Each `ply` is the first row of the move generator that a method may use.
"""

from array import array

import cython

from chess_expert.search import bitboards

if not cython.compiled:
    from chess_expert.search.board import Board, lowest
    from chess_expert.search.constants import Kind, Side, Size
    from chess_expert.search.count.constants import Net, Plan
    from chess_expert.search.exchange import first_gain, freedom, played_exchange, static_exchange
    from chess_expert.search.move_generation import MoveGenerator

SHARP = 2  # the least rank of a reply that is tried even when nothing is threatened
PAWN_VALUE = bitboards.EXCHANGE_VALUES[1]


def plus(net: int, material: int) -> int:
    """Add material to a net, unless that is a mate, which material does not alter."""
    return net if abs(net) > Net.MATING else net + material


def victim_square(board: "Board", move: int) -> int:
    """Return where the victim of a capture stands, which en passant is not where the move goes."""
    target = move >> 6 & 63
    return target if board.squares[target] else target ^ 8


class Count:
    """Counts moves of the position on a board, which it leaves as it found it.

    `main_line` leaves the best reply in `reply`. `follow_up` leaves its kind of plan in `plan`, the
    move in `blow`, and in `prey` the piece that it wins, as `piece << 6 | square`.
    """

    def __init__(self, board: "Board", generator: "MoveGenerator") -> None:
        self.board = board
        self.generator = generator
        self.reply = 0
        self.least = 0  # what `reply` leaves
        self.plan: int = Plan.REST
        self.blow = 0
        self.prey = 0
        self.most = 0  # what `blow` wins
        self.staked = 0  # the square that `most_at_stake` found
        self.ready = array("i", [0]) * Size.MOVES  # the blows that need no preparing
        self.ready_count = 0
        self.ranks = array("i", [0]) * Size.MOVES  # of the replies; the highest is tried first

    def main_line(self, move: int) -> int:
        """Return what a legal move nets against the best reply, which is 0 if any will do."""
        board = self.board
        taken = first_gain(board, move)
        is_forcing = self.is_forcing(move)
        if not is_forcing:
            self.note_ready_blows()
        board.make(move)
        self.reply = 0
        is_check = board.checkers() != 0
        if is_check:
            self.least = Net.MATE_IN_1
            self.plan = Plan.REST
        else:
            board.make_null_move()
            self.least = self.follow_up(1, False, Net.MATE_IN_1)
            board.unmake_null_move()
        self.ready_count = 0
        self.try_replies(is_check, is_forcing)
        board.unmake(move)
        return plus(self.least, taken)

    def is_forcing(self, move: int) -> bool:
        return first_gain(self.board, move) > 0 or self.generator.gives_check(move)

    def note_ready_blows(self) -> None:
        """List what could be struck at once, for which a quiet move gets no credit."""
        moves = self.generator.moves
        for index in range(self.generator.generate(0, True)):
            move = moves[index]
            gain = first_gain(self.board, move) and played_exchange(self.generator, move, 1)
            if gain > 0 or self.is_mate(move, 1):
                self.ready[self.ready_count] = move
                self.ready_count += 1

    def try_replies(self, is_check: bool, is_forcing: bool) -> None:
        """Try every answer to a check; else the sharp replies, and others while a threat stands."""
        board, moves = self.board, self.generator.moves
        threatened = self.prey & 63 if self.plan == Plan.TAKE else -1
        count = self.generator.generate(0, True)
        if not count and not is_check:
            self.least = 0  # stalemate
        for index in range(count):
            self.ranks[index] = self.rank_of(moves[index], threatened, is_check)
        for _ in range(count):
            first = 0
            for index in range(count):
                if self.ranks[index] > self.ranks[first]:
                    first = index
            if self.ranks[first] < SHARP and self.least <= 0 and not is_check:
                return
            self.ranks[first] = -1
            reply = moves[first]
            lost = first_gain(board, reply)
            board.make(reply)
            left = plus(self.follow_up(1, is_forcing, plus(self.least, lost)), -lost)
            board.unmake(reply)
            if left < self.least:
                self.least = left
                self.reply = reply

    def rank_of(self, reply: int, threatened: int, is_check: bool) -> int:
        """Rank a reply as a player would try it: gains, a new queen, checks, then a flight."""
        if self.board.victim(reply):
            gain = played_exchange(self.generator, reply, 1)
            if gain > 0:
                return 8 * gain - (self.board.squares[reply & 63] & 7)
        if is_check:
            return 0
        if reply >> 12 == Kind.QUEEN:
            return SHARP + 1
        if self.generator.gives_check(reply):
            return SHARP
        return 1 if reply & 63 == threatened else 0

    def follow_up(self, ply: int, with_checks: bool, enough: int) -> int:
        """Return what the best way to go on wins, or the first way that wins `enough`.

        A check that wins a piece or mates next move is looked for only `with_checks`.
        """
        board, moves = self.board, self.generator.moves
        in_check = board.checkers() != 0
        self.most = -Net.MATE_IN_1 if in_check else 0
        self.plan = Plan.REST
        self.blow = 0
        if self.most >= enough:
            return self.most
        end = self.generator.generate(ply, True)
        for index in range(ply * Size.MOVES, end):
            move = moves[index]
            if self.is_ready(move):
                continue
            if self.is_mate(move, ply + 1):
                self.consider(Net.MATE_IN_2, Plan.MATE, move, 0)
                return self.most
            if board.victim(move) or move >> 12 == Kind.QUEEN:
                self.consider_gain(move, ply + 1)
                if self.most >= enough:
                    return self.most
        for index in range(ply * Size.MOVES, end if in_check or with_checks else 0):
            move = moves[index]
            if in_check:
                self.consider_escape(move, ply + 1)
            if with_checks and self.generator.gives_check(move):
                self.consider_check(move, ply + 1)
            if self.most >= enough:
                break
        return self.most

    def is_ready(self, move: int) -> bool:
        index = 0
        while index < self.ready_count and self.ready[index] != move:
            index += 1
        return index < self.ready_count

    def consider(self, gain: int, plan: int, blow: int, prey: int) -> None:
        """Keep a plan if it wins most so far. Of two that win as much, keep the plainer."""
        if gain > self.most or (gain == self.most and plan > self.plan):
            self.most = gain
            self.plan = plan
            self.blow = blow
            self.prey = prey

    def consider_gain(self, move: int, ply: int) -> None:
        """A capture or a new queen wins what it does on its square, less what it leaves hanging."""
        board = self.board
        at_once = played_exchange(self.generator, move, ply)
        if at_once <= 0 or at_once < self.most:
            return
        taken = first_gain(board, move)
        board.make(move)
        gain = min(at_once, plus(-self.at_risk(ply), taken))
        board.unmake(move)
        if board.victim(move):
            square = victim_square(board, move)
            self.consider(gain, Plan.TAKE, move, board.squares[square] << 6 | square)
        else:
            self.consider(gain, Plan.QUEEN, move, 0)

    def consider_escape(self, move: int, ply: int) -> None:
        """A way out of check that leaves nothing hanging keeps the threats that stood before it."""
        taken = first_gain(self.board, move)
        self.board.make(move)
        loss = self.at_risk(ply)
        gain = plus(-loss, taken) if loss else taken + self.most_at_stake(False)
        self.board.unmake(move)
        self.consider(gain, Plan.REST, move, 0)

    def consider_check(self, move: int, ply: int) -> None:
        """A check mates next move, or wins what the best answer to it leaves to be taken."""
        board, moves = self.board, self.generator.moves
        taken = first_gain(board, move)
        board.make(move)
        if self.is_helpless(ply):
            self.consider(Net.MATE_IN_3, Plan.MATE, move, 0)
        elif prey := self.exposed_by_check():
            least: int = Net.MATING
            for index in range(ply * Size.MOVES, self.generator.generate(ply, True)):
                reply = moves[index]
                lost = first_gain(board, reply)
                board.make(reply)
                least = min(least, self.best_exchange(ply + 1) - lost)
                board.unmake(reply)
            self.consider(taken + least, Plan.CHECK, move, prey)
        board.unmake(move)

    def exposed_by_check(self) -> int:
        """Return a piece of the side in check that is threatened, or stands behind its king."""
        board = self.board
        if self.most_at_stake(True) > PAWN_VALUE:
            return board.squares[self.staked] << 6 | self.staked
        king = board.pieces[board.side | Kind.KING]
        checkers = board.checkers()
        while checkers:
            origin = lowest(checkers)
            checkers &= checkers - 1
            behind = board.attacks_from(origin, board.occupied() ^ king) & board.non_pawn_pieces()
            behind &= ~board.attacks_from(origin, board.occupied())
            if behind:
                return board.squares[lowest(behind)] << 6 | lowest(behind)
        return 0

    def most_at_stake(self, pieces_only: bool) -> int:
        """Return the most that the side that waits threatens to win, on the square `staked`."""
        board = self.board
        wanted = board.non_pawn_pieces()
        if not pieces_only:
            wanted |= board.pieces[board.side | Kind.PAWN]
        most = 0
        origins = board.pieces[board.side ^ Side.BLACK]
        while origins:
            origin = lowest(origins)
            origins &= origins - 1
            targets = wanted & board.attacks_from(origin, board.occupied())
            if targets:
                targets &= freedom(board, origin)
            while targets:
                gain = static_exchange(board, origin | lowest(targets) << 6)
                if gain > most:
                    most = gain
                    self.staked = lowest(targets)
                targets &= targets - 1
        return most

    def at_risk(self, ply: int) -> int:
        """Return what the side to move can win at once."""
        return Net.MATE_IN_2 if self.mating_move(ply) else self.best_exchange(ply)

    def best_exchange(self, ply: int) -> int:
        """Return the most that a capture or a new queen wins on its square, or 0."""
        most = 0
        for index in range(ply * Size.MOVES, self.generator.generate(ply, False)):
            move = self.generator.moves[index]
            if first_gain(self.board, move) > most:
                most = max(most, played_exchange(self.generator, move, ply + 1))
        return most

    def is_mate(self, move: int, ply: int) -> bool:
        self.board.make(move)
        mated = self.board.checkers() and self.generator.generate(ply, True) == ply * Size.MOVES
        self.board.unmake(move)
        return mated != 0

    def mating_move(self, ply: int) -> int:
        """Return a move that mates at once, or 0."""
        for index in range(ply * Size.MOVES, self.generator.generate(ply, True)):
            if self.is_mate(self.generator.moves[index], ply + 1):
                return self.generator.moves[index]
        return 0

    def is_helpless(self, ply: int) -> bool:
        """Tell whether the side to move has moves, and each of them allows mate at once."""
        end = self.generator.generate(ply, True)
        for index in range(ply * Size.MOVES, end):
            move = self.generator.moves[index]
            self.board.make(move)
            mate = self.mating_move(ply + 1)
            self.board.unmake(move)
            if not mate:
                return False
        return end > ply * Size.MOVES
