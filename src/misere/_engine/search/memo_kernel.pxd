cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from misere._engine.search cimport probing

cdef uint64_t _WON, _LOST

@cython.final
cdef class Slots:
    cdef uint64_t[::1] slots
    cdef int32_t[::1] store
    cdef readonly Py_ssize_t count, used
    cdef Py_ssize_t length

    @cython.locals(slot=Py_ssize_t, word=uint64_t, entry=Py_ssize_t, place=Py_ssize_t)
    cdef Py_ssize_t find_long(
        self, uint64_t code, int32_t[::1] nodes, Py_ssize_t start, Py_ssize_t count) noexcept

    @cython.locals(entry=uint64_t, place=Py_ssize_t)
    cdef void spell_out(
        self, Py_ssize_t slot, uint64_t code, int32_t[::1] nodes, Py_ssize_t start,
        Py_ssize_t count) noexcept

    cdef void record(self, Py_ssize_t slot, int64_t size, uint64_t outcome) noexcept

    @cython.locals(old=Py_ssize_t, word=uint64_t, slot=Py_ssize_t)
    cpdef void spread(self, Py_ssize_t start, Py_ssize_t stop)
