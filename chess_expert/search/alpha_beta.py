"""Alpha-beta search to one depth, as principal-variation search with quiescence.

`lines` has a row of `Size.PLIES` moves for each ply: the best line from there, which ends at
`line_ends[ply]`. Claims are checked against that line, so it must be whole. Hence only a
null-window search is ever cut short by the table or a guess, and the line runs through quiescence.
`evaluations[ply + 2]` is the static evaluation at `ply`, or `-Value.INFINITE` in check, and
`cuts[ply]` says whether the node there is expected to fail high. For each move at the root,
by its place in the list, `root_nodes` counts its nodes and `root_scores` has its score or a bound.

`deferred` has a row for each ply of the moves that were put off because another thread had them,
each as `index << 16 | reduction + 64 << 8 | depth`. At the root it has only the index.
"""

from array import array
from collections.abc import Callable
from math import log

import cython

from chess_expert.search import bitboards

if not cython.compiled:
    from chess_expert.search.board import Board, lowest, population
    from chess_expert.search.constants import Bound, Clock, Kind, Side, Size, Value
    from chess_expert.search.correction_history import CorrectionHistory
    from chess_expert.search.endings.recognizer import Recognizer
    from chess_expert.search.evaluation.evaluator import Evaluator
    from chess_expert.search.evaluation.network import Network
    from chess_expert.search.exchange import first_gain, static_exchange
    from chess_expert.search.move_generation import MoveGenerator
    from chess_expert.search.move_ordering import MovePicker
    from chess_expert.search.transposition import TranspositionTable
    from chess_expert.search.work_sharing import Claims

POLL_MASK = 2047 if cython.compiled else 31  # about a millisecond of nodes between polls
FREE_CAPTURES = 8  # plies of quiescence, after which only recaptures are tried

# Round numbers, checked together by fixed-node matches (benchmarks/chess_match.py).
SHALLOW = 7  # plies left, up to which a node or a move may be judged by its looks
SURPLUS_MARGIN = 50  # centipawns a ply that the opponent is not expected to win back
FUTILITY_MARGIN = 50  # centipawns a ply that a quiet move is not expected to gain
CAPTURE_MARGIN = 110  # centipawns that a capture is not expected to gain besides its victim
RAZOR_DEPTH = 3  # plies left, up to which a hopeless position gets only its captures tried
RAZOR_MARGIN = 70  # centipawns, times the square of those plies, and a pawn more
QUIET_LOSS = 60  # centipawns a ply that a quiet move may lose on its square
CAPTURE_LOSS = 110  # the same for a capture or a check
SURPRISE = 35  # centipawns by which a reduced move must win to be looked at more deeply
SINGULAR_DEPTH = 6
SHELTER = 2  # squares from the king, within which a capture may be an attack on it
SACRIFICE = 100  # centipawns that such a capture must lose, and more
SACRIFICE_PLIES = 3  # for the sacrifice, its acceptance and the next blow
TABLEBASE_DEPTH = 3  # plies left, from which a position is worth a read from a file
SHARED_DEPTH = 2  # plies left, from which a move is worth leaving to another thread
BAD_HISTORY = 3000  # a ply, below which a quiet move's history rules it out
DISTANCES = bitboards.DISTANCES
REDUCTIONS = bitboards.integers(  # plies, by depth << 6 | moves tried
    int(0.7 + log(max(depth, 1)) * log(max(tried, 1)) / 2.1)
    for depth in range(64)
    for tried in range(64)
)


class AlphaBeta:
    """The alpha-beta search of one board to a given depth, with its tables and best lines.

    It judges positions by `network`, or if that is None by the named features of `evaluator`.
    Once `stopped` is set, scores mean nothing and the search only unwinds.
    """

    def __init__(
        self,
        board: "Board",
        evaluator: "Evaluator",
        network: "Network | None",
        table: "TranspositionTable",
        recognizer: "Recognizer",
    ) -> None:
        self.board = board
        self.evaluator = evaluator
        self.network = network
        self.table = table
        self.recognizer = recognizer
        self.generator = MoveGenerator(board)
        self.picker = MovePicker(self.generator)
        self.should_stop: Callable[[], bool] | None = None
        self.node_limit = 0
        self.nodes = 0
        self.stopped = False
        self.root_depth = 0
        self.exhaustive = 0  # the depth up to which nothing is left out
        self.lines = array("i", [0]) * (Size.PLIES * (Size.PLIES + 1))
        self.line_ends = array("i", [0]) * (Size.PLIES + 1)
        self.evaluations = array("i", [0]) * (Size.PLIES + 2)
        self.cuts = array("i", [0]) * (Size.PLIES + 1)
        self.correction = CorrectionHistory(board)
        self.claims = Claims()
        self.is_shared = False  # while other threads search too
        self.deferred = array("i", [0]) * (Size.MOVES * (Size.PLIES + 1))
        self.root_nodes = array("q", [0]) * Size.MOVES
        self.root_scores = array("i", [0]) * Size.MOVES

    def team_up(self, other: "AlphaBeta") -> None:
        """Share another thread's claims, and its histories, so that both order moves alike."""
        self.claims = other.claims
        self.picker.share_histories(other.picker)
        self.correction.errors = other.correction.errors

    def ordered_moves(self) -> list[int]:
        """Return the legal moves, likeliest first."""
        hash_move = self.table.move if self.table.probe(self.board.key, 0) else 0
        end = self.picker.prepare(0, True, hash_move)
        return [self.picker.pick(0, index, end) for index in range(end)]

    def search_root(
        self, moves: list[int], depth: int, alpha: int, beta: int
    ) -> tuple[int, list[int]]:
        """Return the score and line of the best of `moves`; no line if none beats `alpha`.

        A search that is stopped gives the best of the moves that it finished.
        """
        self.root_depth = depth
        for index, move in enumerate(moves):
            self.picker.moves[index] = move
            self.root_nodes[index] = 0
            self.root_scores[index] = Value.UNKNOWN
        count = len(moves)
        with cython.nogil:
            best = self.try_root_moves(count, depth, alpha, beta)
        return best, [self.lines[index] for index in range(self.line_ends[0])]

    def try_root_moves(self, count: int, depth: int, alpha: int, beta: int) -> int:
        self.line_ends[0] = 0
        self.evaluations[2] = -Value.INFINITE if self.board.checkers() else self.evaluate()
        best = -Value.INFINITE
        turn = waiting = 0
        while turn < count + waiting and best < beta:
            index = turn if turn < count else self.deferred[turn - count]
            move = self.picker.moves[index]
            turn += 1
            if 1 < turn <= count and self.is_taken(move, depth):
                self.deferred[waiting] = index
                waiting += 1
                continue
            reduction = 0
            if index >= 3 and self.picker.is_quiet(move) and not self.board.checks_directly(move):
                reduction = REDUCTIONS[min(depth, 63) << 6 | min(index, 63)] - 2
            deeper = depth - 1 + self.sacrifice_plies(move)
            nodes = self.nodes
            score = self.try_move(move, index == 0, deeper, reduction, 0, alpha, beta)
            self.root_nodes[index] = self.nodes - nodes
            if self.stopped:
                break
            self.root_scores[index] = score
            best = max(best, score)
            if score > alpha:
                alpha = score
                self.extend_line(move, 0)
        return best

    def try_move(
        self, move: int, first: bool, depth: int, reduction: int, ply: int, alpha: int, beta: int
    ) -> int:
        """Score a move. Any but the first must beat `alpha` in cheaper searches to be looked at."""
        key = 0
        if self.is_shared and not first and depth >= SHARED_DEPTH - 1:
            key = self.board.key_after(move) ^ move >> 12
            score = self.claims.ceiling(key, depth)
            if score <= alpha:
                return score
        if not self.count_node():
            return 0
        if key:
            self.claims.claim(key)
        self.picker.steps[ply + 2] = self.picker.step(move)
        self.board.make(move)
        score = alpha + 1
        if not first:
            reduction = min(reduction, depth - 1)
            if reduction > 0 and self.root_depth > self.exhaustive:
                self.cuts[ply + 1] = 1
                score = -self.search(depth - reduction, ply + 1, -alpha - 1, -alpha, 0)
                if key and score > alpha:  # a move that may be good is worth every thread
                    self.claims.release(key)
                if score > alpha + SURPRISE and ply < self.root_depth:
                    depth += 1
            if score > alpha:
                self.cuts[ply + 1] = not self.cuts[ply]
                score = -self.search(depth, ply + 1, -alpha - 1, -alpha, 0)
            if key and score <= alpha and not self.stopped:
                self.claims.refute(key, depth, score)
            elif key:
                self.claims.release(key)
        if first or (score > alpha and beta - alpha > 1):
            self.cuts[ply + 1] = beta - alpha == 1 and not self.cuts[ply]
            score = -self.search(depth, ply + 1, -beta, -alpha, 0)
        self.board.unmake(move)
        return score

    def is_taken(self, move: int, depth: int) -> bool:
        """Is another thread searching this move?"""
        return (
            self.is_shared
            and depth >= SHARED_DEPTH
            and self.claims.is_claimed(self.board.key_after(move) ^ move >> 12)
        )

    def search(self, depth: int, ply: int, alpha: int, beta: int, excluded: int) -> int:
        """Return the score, or a bound on it outside the window.

        `excluded` marks a second look at this node: a move to leave out, or -1 to leave out none.
        """
        self.line_ends[ply] = ply
        principal = beta - alpha > 1
        selective = self.root_depth > self.exhaustive

        # 1. Draws by rule, known endings, and the horizon.
        if self.is_drawn(ply):
            return Value.DRAW
        result = self.recognizer.probe(ply, depth >= TABLEBASE_DEPTH or ply <= 2)
        if self.recognizer.reads:
            self.recognizer.reads = 0
            self.poll()
        if result != Value.UNKNOWN:
            return result
        in_check = self.board.checkers() != 0
        if (depth <= 0 and not in_check) or ply >= Size.PLIES - 1:
            return self.quiesce(0, ply, alpha, beta, 0)
        depth = max(depth, 1)

        # 2. No mate from here can be shorter than one already found.
        if alpha >= Value.MATE - ply - 1:
            return alpha
        if beta <= ply - Value.MATE:
            return beta

        # 3. The transposition table.
        known = not excluded and self.table.probe(self.board.key, ply)
        if (
            known
            and not principal
            and self.board.clock < Clock.LATE
            and self.table.allows_cutoff(depth, beta)
        ):
            return self.table.score
        hash_move = self.table.move if known else 0
        trusted = known and self.table.depth >= depth - 3 and self.table.bound != Bound.UPPER
        table_score = self.table.score

        # 4. The static evaluation, and whether it is better than a move ago.
        static = evaluation = -Value.INFINITE
        if not in_check:
            static = self.table.evaluation if known else self.evaluate()
            evaluation = self.correction.corrected(static)
        self.evaluations[ply + 2] = evaluation
        improving = evaluation > self.evaluations[ply]

        # 5. A position so good that the opponent will have avoided it, or so bad that we will.
        if selective and not (principal or in_check or excluded) and beta > -Value.WON_BOUND:
            estimate = (
                table_score if known and self.table.is_better_estimate(evaluation) else evaluation
            )
            if beta <= estimate < Value.WON_BOUND:
                if depth <= SHALLOW and estimate - SURPLUS_MARGIN * (depth - improving) >= beta:
                    return (estimate + beta) >> 1
                if depth >= 3 and self.null_move_cutoff(depth, ply, beta, estimate - beta):
                    return beta
            hope = estimate + 100 + RAZOR_MARGIN * depth * depth
            if depth <= RAZOR_DEPTH and hope < alpha < Value.WON_BOUND:
                score = self.quiesce(0, ply, alpha, beta, 0)
                if score <= alpha:
                    return score

        # 6. A node that the table knows nothing of is seldom important.
        if depth >= 4 and not hash_move and not excluded:
            depth -= 1

        # 7. A move that is much better than all the others is looked at more deeply.
        singular = 0
        if (
            depth >= SINGULAR_DEPTH
            and trusted
            and hash_move
            and ply < 2 * self.root_depth
            and -Value.WON_BOUND < table_score < Value.WON_BOUND
        ):
            bar = table_score - depth
            rival = self.search((depth - 1) >> 1, ply, bar - 1, bar, hash_move)
            if rival < bar:
                singular = 2 if rival < bar - 15 and not principal and ply < self.root_depth else 1
            elif not principal and bar >= beta:
                return bar
            elif not principal and (table_score >= beta or self.cuts[ply]):
                singular = -1
            self.line_ends[ply] = ply

        # 8. Mate and stalemate.
        start = ply * Size.MOVES
        end = self.picker.prepare(ply, True, hash_move)
        if end == start:
            return ply - Value.MATE if in_check else Value.DRAW

        # 9. The moves, likeliest first.
        best = -Value.INFINITE
        best_move = 0
        bound: int = Bound.UPPER
        tried = 0
        may_prune = selective and depth <= SHALLOW and not in_check
        has_loud_hash_move = hash_move != 0 and not self.picker.is_quiet(hash_move)
        index = start - 1
        waiting = resumed = start
        while index + 1 < end or resumed < waiting:
            if (
                self.is_shared
                and tried
                and not (principal or excluded)
                and self.is_decided(depth, ply, beta)
            ):
                return self.table.score
            if index + 1 < end:
                index += 1
                move = self.picker.pick(ply, index, end)
                self.table.prefetch_bucket(self.board.key_after(move))
                if move == excluded:
                    continue
                quiet = self.picker.is_quiet(move)
                checks = self.board.checks_directly(move)
                reduction = REDUCTIONS[min(depth, 63) << 6 | min(index - start + 1, 63)]
                history_score = self.picker.history_score(move, ply) if quiet and tried else 0
                sacrifice = self.sacrifice_plies(move) if ply == 1 else 0

                # 9a. Near the horizon, leave out late, futile and losing moves.
                is_undecided = best > -Value.WON_BOUND and alpha < Value.WON_BOUND
                if may_prune and is_undecided and not sacrifice:
                    loss = CAPTURE_LOSS * depth * (1 + checks)
                    if quiet and not checks and not (principal and self.exhaustive):
                        late = index - start > (2 + depth * depth) >> (not improving)
                        hope = evaluation + FUTILITY_MARGIN * (1 + max(depth - reduction, 1))
                        if late or hope <= alpha:
                            end = self.picker.keep_forcing(index + 1, end)
                            continue
                        if history_score < -BAD_HISTORY * depth:
                            continue
                        loss = QUIET_LOSS * depth
                    doubtful = quiet or self.picker.is_bad_capture(index)
                    if doubtful and static_exchange(self.board, move) < -loss:
                        continue

                # 9b. Extend singular moves, sound checks and sacrifices; reduce late moves.
                extension = singular if move == hash_move else 0
                if checks and not extension and ply < 2 * self.root_depth:
                    extension = static_exchange(self.board, move) >= 0
                if quiet:
                    reduction += (not improving) - principal - checks - self.picker.is_killer(index)
                    reduction += self.cuts[ply] + has_loud_hash_move
                    reduction -= (history_score + 4096) >> 13
                elif sacrifice:
                    extension, reduction = sacrifice, 0
                elif self.picker.is_bad_capture(index) and not checks:
                    reduction -= principal
                else:
                    reduction = 0

                # 9c. Put off a move that another thread has.
                place, deeper = index, depth - 1 + extension
                if tried and self.is_taken(move, depth):
                    self.deferred[waiting] = index << 16 | reduction + 64 << 8 | deeper
                    waiting += 1
                    continue
            else:
                place, deeper = self.deferred[resumed] >> 16, self.deferred[resumed] & 255
                move = self.picker.moves[place]
                reduction = (self.deferred[resumed] >> 8 & 255) - 64
                resumed += 1

            score = self.try_move(move, not tried, deeper, reduction, ply, alpha, beta)
            tried += 1
            if self.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                best_move = move
                if score >= beta:
                    bound = Bound.LOWER
                    self.picker.reward(ply, place, depth)
                    break
                alpha = score
                bound = Bound.EXACT
                self.extend_line(move, ply)

        # 10. Remember the result.
        if excluded:
            return best if tried else alpha
        self.table.store(self.board.key, ply, best_move, bound, depth, best, static)
        if not best_move and self.picker.steps[ply + 1] and not self.board.has_captured():
            self.picker.reward_last(ply, depth)
        informative = bound & (Bound.LOWER if best > evaluation else Bound.UPPER) != 0
        if informative and not in_check and (not best_move or self.picker.is_quiet(best_move)):
            self.correction.update(best - static, depth)
        return best

    def sacrifice_plies(self, move: int) -> int:
        """Return how much deeper advice looks at a move, if it gives up material to bare the king.

        Until the attack arrives its side seems lost, and pruning would hide the moves that win.
        """
        king = lowest(self.board.pieces[self.board.side ^ Side.BLACK | Kind.KING])
        is_sacrifice = (
            0 < self.exhaustive < self.root_depth
            and DISTANCES[king << 6 | move >> 6 & 63] <= SHELTER
            and self.board.victim(move) != 0
            and self.board.pieces[self.board.side | Kind.QUEEN] != 0
            and static_exchange(self.board, move) < -SACRIFICE
        )
        return SACRIFICE_PLIES if is_sacrifice else 0

    def is_decided(self, depth: int, ply: int, beta: int) -> bool:
        """Has another thread finished this node meanwhile? The table then has its score."""
        return (
            depth >= SHARED_DEPTH
            and self.board.clock < Clock.LATE
            and self.table.probe(self.board.key, ply)
            and self.table.allows_cutoff(depth, beta)
        )

    def null_move_cutoff(self, depth: int, ply: int, beta: int, surplus: int) -> bool:
        """Null-move pruning: does the position hold `beta` even if the opponent moves twice?

        That proves nothing in zugzwang. So a side with only pawns never passes, and one with a
        single piece must also hold in a shallow search where it does move.
        """
        pieces = population(self.board.non_pawn_pieces())
        if not pieces or not self.picker.steps[ply + 1] or not self.count_node():
            return False
        depth -= 4 + depth // 4 + min(surplus // 100, 3)
        self.picker.steps[ply + 2] = 0
        self.cuts[ply + 1] = not self.cuts[ply]
        self.board.make_null_move()
        score = -self.search(depth, ply + 1, -beta, 1 - beta, 0)
        self.board.unmake_null_move()
        if score < beta or depth < 1 or (pieces > 1 and depth < 6):
            return score >= beta
        return self.search(depth + 1, ply, beta - 1, beta, -1) >= beta

    def quiesce(self, captures: int, ply: int, alpha: int, beta: int, last_move: int) -> int:
        """Play out captures and answers to check, so that only quiet positions are evaluated."""
        self.line_ends[ply] = ply
        result = self.recognizer.probe(ply, False) if captures else Value.UNKNOWN
        if result != Value.UNKNOWN:
            return result
        if ply >= Size.PLIES - 1:
            return self.evaluate()
        principal = beta - alpha > 1
        known = self.table.probe(self.board.key, ply)
        if known and not principal and self.table.allows_cutoff(0, beta):
            return self.table.score
        in_check = captures > 0 and self.board.checkers() != 0
        evaluation = standing = -Value.INFINITE
        best = ply - Value.MATE
        if not in_check:
            evaluation = self.table.evaluation if known else self.evaluate()
            best = standing = self.correction.corrected(evaluation)
            if known and not principal and self.table.is_better_estimate(best):
                best = self.table.score
            if best >= beta:
                if not known:
                    self.table.store(self.board.key, ply, 0, Bound.LOWER, 0, best, evaluation)
                return best
            alpha = max(alpha, best)
        best_move = 0
        end = self.picker.prepare(ply, in_check, self.table.move if known else 0)
        for index in range(ply * Size.MOVES, end):
            move = self.picker.pick(ply, index, end)
            self.table.prefetch_bucket(self.board.key_after(move))
            if in_check:
                if best > -Value.WON_BOUND and self.picker.is_quiet(move):
                    break
            elif self.picker.is_bad_capture(index):
                break
            elif (captures >= FREE_CAPTURES or index >= ply * Size.MOVES + 3) and (
                move ^ last_move
            ) >> 6 & 63:
                continue
            else:
                hope = standing + first_gain(self.board, move) + CAPTURE_MARGIN
                if hope <= alpha and not self.board.checks_directly(move):
                    best = max(best, hope)
                    continue
            if not self.count_node():
                return 0
            self.picker.steps[ply + 2] = self.picker.step(move)
            self.board.make(move)
            score = -self.quiesce(captures + 1, ply + 1, -beta, -alpha, move)
            self.board.unmake(move)
            if self.stopped:
                return 0
            best = max(best, score)
            if score > alpha:
                best_move = move
                if score >= beta:
                    break
                alpha = score
                self.extend_line(move, ply)
        bound = Bound.LOWER if best >= beta else Bound.UPPER
        self.table.store(self.board.key, ply, best_move, bound, 0, best, evaluation)
        return best

    def evaluate(self) -> int:
        return self.evaluator.evaluate() if self.network is None else self.network.evaluate()

    def is_drawn(self, ply: int) -> bool:
        """Is the game drawn here by the fifty-move rule, repetition or lack of material?"""
        if self.board.clock >= Clock.FIFTY_MOVES:  # unless the move that got here gave mate
            return (
                not self.board.checkers() or self.generator.generate(ply, True) > ply * Size.MOVES
            )
        return self.board.repeats(ply) or self.board.lacks_material()

    def extend_line(self, move: int, ply: int) -> None:
        """The best line at `ply` is now `move` and the best line after it."""
        row = ply * Size.PLIES
        self.lines[row + ply] = move
        for index in range(ply + 1, self.line_ends[ply + 1]):
            self.lines[row + index] = self.lines[row + Size.PLIES + index]
        self.line_ends[ply] = self.line_ends[ply + 1]

    def count_node(self) -> bool:
        """Count a move about to be made, or return False if the search must stop."""
        if self.stopped or self.nodes >= self.node_limit:
            self.stopped = True
            return False
        self.nodes += 1
        if not self.nodes & POLL_MASK:
            self.poll()
        return True

    def poll(self) -> bool:
        """Ask whether to stop."""
        if self.should_stop is not None:
            with cython.gil:
                if self.should_stop():
                    self.stopped = True
        return self.stopped
