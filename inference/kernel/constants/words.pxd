from libc.stdint cimport int64_t

ctypedef int64_t word
ctypedef long long[::1] words
