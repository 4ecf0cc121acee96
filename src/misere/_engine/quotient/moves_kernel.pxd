cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from misere._engine.quotient.rows_kernel cimport Rows

@cython.final
cdef class Moves:
    cdef Rows rows
    cdef uint8_t[::1] values, has_mask, is_used, marks
    cdef uint64_t[::1] masks, noted, hit, idle
    cdef int32_t[::1] options, used
    cdef Py_ssize_t order, grades, width, words, used_count, option_count, absorbed, heap

    @cython.locals(
        table=uint16_t[::1], starts=int64_t[::1], marks=uint8_t[::1], order=Py_ssize_t, element=Py_ssize_t,
        count=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, total=Py_ssize_t, part=Py_ssize_t,
        place=Py_ssize_t, stop=Py_ssize_t)
    cpdef Py_ssize_t gather(
        self, uint32_t[::1] phi, int32_t[::1] encoded, int32_t[::1] offsets, Py_ssize_t heap)

    @cython.locals(width=Py_ssize_t, mask=Py_ssize_t, place=Py_ssize_t)
    cpdef bint absorb(self, int64_t until) except -1

    @cython.locals(
        mask=Py_ssize_t, row=Py_ssize_t, word=Py_ssize_t, other=Py_ssize_t, value=Py_ssize_t,
        table=uint16_t[::1], one=uint64_t, bits=uint64_t)
    cdef Py_ssize_t _mask(self, Py_ssize_t element) except -1

    @cython.locals(
        mask=Py_ssize_t, word=Py_ssize_t, value=Py_ssize_t, place=Py_ssize_t, other=Py_ssize_t,
        bits=uint64_t)
    cpdef Py_ssize_t keeps_value(self, Py_ssize_t element) except -1

    @cython.locals(
        mask=Py_ssize_t, word=Py_ssize_t, value=Py_ssize_t, place=Py_ssize_t, above=uint64_t,
        found=uint64_t)
    cpdef bint find_idle(self, Py_ssize_t element) except -1

    @cython.locals(place=Py_ssize_t)
    cpdef void note_idle(self, Py_ssize_t element)

    cpdef Py_ssize_t next_element(self, Py_ssize_t element, int64_t until)

    cpdef Py_ssize_t skip(
        self, uint32_t[::1] phi, int32_t[::1] encoded, int32_t[::1] offsets, Py_ssize_t heap,
        Py_ssize_t stop, Py_ssize_t below, int64_t until)

    @cython.locals(element=Py_ssize_t)
    cpdef Py_ssize_t admit(
        self, uint32_t[::1] phi, int32_t[::1] encoded, int32_t[::1] offsets, Py_ssize_t heap,
        Py_ssize_t stop, int64_t until)

    @cython.locals(place=Py_ssize_t, element=Py_ssize_t)
    cdef Py_ssize_t _known_element(self) except -2
