cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from misere._engine.grundy cimport bit_rows, xor_scan

@cython.final
cdef class SparseSpace:
    cdef uint32_t[::1] values, rare_values
    cdef uint16_t[::1] narrow
    cdef int32_t[::1] takes, rare_heaps
    cdef const uint8_t[::1] digits
    cdef uint8_t[::1] is_rare, quotas, seen
    cdef bytearray low, mirror
    cdef bint unequal, lists_rare
    cdef Py_ssize_t last_heap, rare_count, width
    cdef uint64_t[::1] gaps
    cdef Py_ssize_t words, block_start, ceiling, in_rows
    cdef readonly int64_t work

    @cython.locals(heap=Py_ssize_t)
    cpdef void survey(self, Py_ssize_t start, Py_ssize_t stop)

    @cython.locals(key=Py_ssize_t)
    cdef void _record(self, Py_ssize_t heap, Py_ssize_t value) noexcept

    @cython.locals(heap=Py_ssize_t, mex=Py_ssize_t)
    cpdef Py_ssize_t fill(self, Py_ssize_t start, Py_ssize_t stop, int64_t most_work)

    @cython.locals(gap=Py_ssize_t)
    cdef Py_ssize_t _least_gap(self, Py_ssize_t heap) noexcept

    cdef Py_ssize_t _mex_from(self, Py_ssize_t heap, Py_ssize_t mex) noexcept

    @cython.locals(
        place=Py_ssize_t, move=Py_ssize_t, rest=Py_ssize_t, count=Py_ssize_t, shift=Py_ssize_t,
        last=Py_ssize_t, zero_seen=uint8_t)
    cdef void _mark(self, Py_ssize_t heap, Py_ssize_t first) noexcept

    @cython.locals(move=Py_ssize_t, rest=Py_ssize_t, stop=Py_ssize_t)
    cdef bint _has_small_part(self, Py_ssize_t heap, uint32_t value) noexcept

    @cython.locals(
        move=Py_ssize_t, rest=Py_ssize_t, stop=Py_ssize_t, half=Py_ssize_t, done=Py_ssize_t,
        length=Py_ssize_t)
    cdef bint _hunt(self, Py_ssize_t heap, uint32_t value) noexcept

    @cython.locals(first=Py_ssize_t)
    cdef bint _find(
        self, Py_ssize_t rest, Py_ssize_t part, Py_ssize_t stop, uint32_t value) noexcept

@cython.locals(heap=Py_ssize_t)
cpdef void count_values(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, uint32_t[::1] counts)

@cython.locals(heap=Py_ssize_t, place=Py_ssize_t)
cpdef void list_rare(uint32_t[::1] values, uint8_t[::1] is_rare, int32_t[::1] heaps)

@cython.locals(
    size=Py_ssize_t, key=Py_ssize_t, half=Py_ssize_t, other=int64_t, mask=Py_ssize_t,
    lowest=Py_ssize_t)
cpdef int64_t colour(
    uint32_t[::1] counts, int64_t[::1] balance, Py_ssize_t shift, Py_ssize_t step,
    uint8_t[::1] is_rare)
