cimport cython
from libc.stdint cimport int64_t, uint64_t

from chess_expert.search.board cimport Board, lowest, population
from chess_expert.search.constants cimport Kind, Side
from chess_expert.search.evaluation.constants cimport Shape, Unit
from chess_expert.search.evaluation.evaluator cimport Evaluator, draw_scale, piece_material

# The C forms of `Network.replace` and `Network.weighed`. The compiler vectorises them, and where it
# can it makes copies for AVX2 and AVX-512, of which one is chosen as the module loads. An output
# weight is within 127 of 0, so its product with a neuron fits 16 bits, and the total of 256 fits 32.
cdef extern from * nogil:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
    #if __GNUC__ >= 12
    #define WIDEST __attribute__((target_clones("arch=x86-64-v4", "avx2", "default"), unused))
    #else
    #define WIDEST __attribute__((target_clones("avx2", "default"), unused))
    #endif
    #else
    #define WIDEST
    #endif

    WIDEST static void replace_row(short *__restrict sums, const short *old, const short *added) {
        for (int neuron = 0; neuron < 512; neuron++)
            sums[neuron] += added[neuron] - old[neuron];
    }

    WIDEST static long long weigh_neurons(const short *sums, const short *weights) {
        long long total = 0;
        for (int start = 0; start < 512; start += 256) {
            int part = 0;
            for (int neuron = 0; neuron < 256; neuron++) {
                short active = sums[start + neuron] < 0 ? 0 : sums[start + neuron];
                active = active > 256 ? 256 : active;
                part += (short)(active * weights[start + neuron]) * active;
            }
            total += part;
        }
        return total;
    }
    """
    void replace_row(short *sums, const short *old, const short *added) noexcept
    int64_t weigh_neurons(const short *sums, const short *weights) noexcept

cdef int VIEWS, LIMIT, FEW_MEN, DEAD_DRAW


@cython.final
cdef class Network:
    cdef Board board
    cdef Evaluator features
    cdef const short[::1] rows, worths, outputs, biases
    cdef short[::1] sums
    cdef int[4] material
    cdef uint64_t[64] seen_pieces
    cdef int[256] seen_squares
    cdef int[65] gone, come

    @cython.locals(value=int, lead=int)
    cpdef int evaluate(self) noexcept nogil

    cdef inline bint is_mating(self, int side) noexcept nogil

    @cython.locals(total=int64_t, stage=int)
    cpdef int output(self) noexcept nogil

    @cython.locals(changed=uint64_t, piece=int, view=int, turn=int, old=int, new=int, lost=int, gained=int, pair=int)
    cdef inline int updated_view(self, int side) noexcept nogil

    cdef inline void replace(self, int sums, int old, int new) noexcept nogil

    @cython.locals(sums=int, weights=int, total=int64_t, neuron=int, active=int)
    cdef inline int64_t weighed(self, int view, int layer) noexcept nogil
