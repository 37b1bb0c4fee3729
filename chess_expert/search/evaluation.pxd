from chess_expert.search.board cimport Board, lowest

cdef const int[::1] MIDDLEGAME, ENDGAME, PHASES
cdef int FULL_PHASE, TEMPO

cpdef int evaluate(Board board) noexcept
