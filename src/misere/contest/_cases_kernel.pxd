cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from misere.contest cimport _scan

cdef class CaseSplitter:
    cdef readonly bint awaits_case_count, bare, ends_at_zero
    cdef readonly int64_t cases_left, case_count, heap_count, heaps_left
    cdef uint64_t max_count
    cdef public Py_ssize_t first, found, stored
    cdef readonly Py_ssize_t lines, mid_line

    @cython.locals(count=Py_ssize_t)
    cpdef Py_ssize_t read(
        self, bytes text, int max_digits, uint64_t[::1] numbers, uint32_t[::1] ends)

    @cython.locals(
        base=Py_ssize_t, place=Py_ssize_t, stop=Py_ssize_t, step=Py_ssize_t, end=Py_ssize_t,
        number=uint64_t)
    cpdef Py_ssize_t split(
        self, const uint8_t *text, Py_ssize_t count, uint64_t[::1] numbers, uint32_t[::1] ends,
        uint64_t[::1] firsts, uint64_t[::1] lasts)

@cython.locals(place=Py_ssize_t)
cdef bint _has_line_end(const uint8_t *text, Py_ssize_t start, Py_ssize_t stop) noexcept
