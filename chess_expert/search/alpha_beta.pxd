cimport cython
from libc.stdint cimport int64_t, uint64_t

from chess_expert.search.board cimport Board, lowest, population
from chess_expert.search.constants cimport Bound, Clock, Kind, Side, Value, Size
from chess_expert.search.correction_history cimport CorrectionHistory
from chess_expert.search.endings.recognizer cimport Recognizer
from chess_expert.search.evaluation.evaluator cimport Evaluator
from chess_expert.search.evaluation.network cimport Network
from chess_expert.search.exchange cimport first_gain, static_exchange
from chess_expert.search.move_generation cimport MoveGenerator
from chess_expert.search.move_ordering cimport MovePicker
from chess_expert.search.transposition cimport TranspositionTable
from chess_expert.search.work_sharing cimport Claims

cdef int POLL_MASK, FREE_CAPTURES, SHALLOW, SINGULAR_DEPTH
cdef int BAD_HISTORY, SURPRISE, SHARED_DEPTH, TABLEBASE_DEPTH
cdef int SURPLUS_MARGIN, FUTILITY_MARGIN, CAPTURE_MARGIN, QUIET_LOSS, CAPTURE_LOSS
cdef const int[::1] DISTANCES, REDUCTIONS
cdef int RAZOR_DEPTH, RAZOR_MARGIN, SHELTER, SACRIFICE, SACRIFICE_PLIES


# 99999 is no score, so it can signal the KeyboardInterrupt that a poll raises.
@cython.final
cdef class AlphaBeta:
    cdef readonly Board board
    cdef readonly TranspositionTable table
    cdef Evaluator evaluator
    cdef Network network
    cdef Recognizer recognizer
    cdef MoveGenerator generator
    cdef MovePicker picker
    cdef public object should_stop
    cdef public int64_t node_limit, nodes
    cdef public bint stopped, is_shared
    cdef public int exhaustive
    cdef int root_depth
    cdef int[::1] lines, line_ends, evaluations, cuts, deferred
    cdef readonly long long[::1] root_nodes
    cdef readonly int[::1] root_scores
    cdef Claims claims
    cdef CorrectionHistory correction

    cpdef team_up(self, AlphaBeta other)
    cpdef list ordered_moves(self)

    @cython.locals(index=int, move=int, count=int, best=int)
    cpdef tuple search_root(self, list moves, int depth, int alpha, int beta)

    @cython.locals(
        move=int, turn=int, waiting=int, index=int, deeper=int, best=int, reduction=int, score=int
    )
    cdef int try_root_moves(self, int count, int depth, int alpha, int beta) except 99999 nogil

    @cython.locals(score=int, key=uint64_t)
    cdef int try_move(
        self, int move, bint first, int depth, int reduction, int ply, int alpha, int beta
    ) except 99999 nogil

    @cython.locals(
        principal=bint, in_check=bint, known=bint, trusted=bint, improving=bint, singular=int,
        quiet=bint, checks=bint, extension=int, hash_move=int, table_score=int, evaluation=int,
        estimate=int, bar=int, start=int, best=int, best_move=int, bound=int, tried=int, index=int,
        reduction=int, selective=bint, may_prune=bint, late=bint, doubtful=bint, loss=int,
        hope=int, static=int, informative=bint, rival=int, history_score=int, has_loud_hash_move=bint,
        score=int, move=int, place=int, deeper=int, waiting=int, resumed=int, sacrifice=int, is_undecided=bint, result=int
    )
    cdef int search(self, int depth, int ply, int alpha, int beta, int excluded) except 99999 nogil

    cdef inline bint is_taken(self, int move, int depth) noexcept nogil

    @cython.locals(is_sacrifice=bint)
    cdef int sacrifice_plies(self, int move) noexcept nogil

    cdef inline bint is_decided(self, int depth, int ply, int beta) noexcept nogil
    cdef bint null_move_cutoff(self, int depth, int ply, int beta, int surplus) except -1 nogil

    @cython.locals(
        principal=bint, known=bint, in_check=bint, evaluation=int, best=int, best_move=int,
        hope=int, standing=int, bound=int, index=int, result=int
    )
    cdef int quiesce(self, int captures, int ply, int alpha, int beta, int last_move) except 99999 nogil

    cdef inline int evaluate(self) noexcept nogil
    cdef bint is_drawn(self, int ply) noexcept nogil

    @cython.locals(row=int, index=int)
    cdef void extend_line(self, int move, int ply) noexcept nogil

    cdef inline bint count_node(self) except -1 nogil
    cdef bint poll(self) except -1 nogil
