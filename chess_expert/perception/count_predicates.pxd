cimport cython

from chess_expert.perception.position_store cimport Position, PositionStore
from chess_expert.search.count.constants cimport Net, Plan

cdef dict MOVE_NAMES, PIECES

cdef tuple counted(PositionStore store, Position state, int move)

@cython.locals(move=int)
cdef list shortest_mates(PositionStore store, Position state)

@cython.locals(move=int)
cpdef list nets(PositionStore store, position, name, net)

@cython.locals(move=int)
cpdef list main_line(PositionStore store, position, name, answer, net)

@cython.locals(move=int, reply=int)
cpdef list counted_line(PositionStore store, position, name, line, net)

cpdef list follow_up(PositionStore store, position, plan, gain)
cpdef list forces_mate(PositionStore store, position, name, length)

@cython.locals(move=int)
cpdef list threatens_mate(PositionStore store, position, name, mate)
