from libc.stdint cimport uint64_t

cdef extern from "_engine/search/prefetch.h":
    void prefetch "MISERE_PREFETCH" (uint64_t item) noexcept
