cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from misere._kernels cimport vectors

@cython.locals(heap=Py_ssize_t, run=Py_ssize_t, mex=uint32_t, leaving=uint32_t)
cpdef void fill_subtraction(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop,
    int32_t[::1] firsts, int32_t[::1] lasts, uint32_t[::1] counts)

@cython.locals(
    heap=Py_ssize_t, residue=Py_ssize_t, take=Py_ssize_t, rest=Py_ssize_t, part=Py_ssize_t,
    slot=Py_ssize_t, mex=Py_ssize_t, until=int32_t)
cpdef Py_ssize_t fill_repeating(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, const uint8_t[::1] digits,
    Py_ssize_t cycle, Py_ssize_t width, int32_t[::1] seen_until)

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

    @cython.locals(heap=Py_ssize_t)
    cpdef void survey(self, Py_ssize_t start, Py_ssize_t stop)

    @cython.locals(key=Py_ssize_t)
    cdef void _record(self, Py_ssize_t heap, Py_ssize_t value) noexcept

    @cython.locals(heap=Py_ssize_t, mex=Py_ssize_t)
    cpdef Py_ssize_t fill(self, Py_ssize_t start, Py_ssize_t stop)

    @cython.locals(
        values=uint32_t[::1], rare_values=uint32_t[::1], rare_heaps=int32_t[::1],
        seen=uint8_t[::1], place=Py_ssize_t, move=Py_ssize_t, rest=Py_ssize_t, count=Py_ssize_t,
        narrow=uint16_t[::1], shift=Py_ssize_t, last=Py_ssize_t, zero_seen=uint8_t)
    cdef void _mark(self, Py_ssize_t heap) noexcept

    @cython.locals(move=Py_ssize_t, rest=Py_ssize_t, stop=Py_ssize_t)
    cdef bint _hunt(self, Py_ssize_t heap, uint32_t value) noexcept

    cdef bint _find(
        self, Py_ssize_t rest, Py_ssize_t part, Py_ssize_t stop, uint32_t value) noexcept

@cython.locals(heap=Py_ssize_t)
cpdef void count_values(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, uint32_t[::1] counts)

@cython.locals(
    heap=Py_ssize_t, part=Py_ssize_t, move=Py_ssize_t, rest=Py_ssize_t,
    left=uint32_t, right=uint32_t, found=uint8_t)
cpdef void classify_options(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, int32_t[::1] takes,
    const uint8_t[::1] digits, bint splits, bint unequal, uint8_t[::1] split_kinds,
    uint8_t[::1] kinds)

cpdef uint8_t option_kind(uint32_t nim_sum, uint32_t any_bits) noexcept

@cython.locals(place=Py_ssize_t, line=Py_ssize_t)
cpdef Py_ssize_t write_lines(uint64_t[::1] values, uint64_t first_heap, bytearray text)

cdef Py_ssize_t _write_number(
    uint8_t *text, Py_ssize_t end, uint64_t number, uint8_t separator) noexcept
