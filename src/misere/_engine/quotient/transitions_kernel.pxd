cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t

@cython.final
cdef class Transitions:
    cdef uint16_t[::1] table, members
    cdef uint8_t[::1] values, seen, marks
    cdef int32_t[::1] options, latest, elements, parents, earlier, extended
    cdef int64_t[::1] stamps, ends
    cdef int64_t stamp
    cdef readonly int64_t work
    cdef Py_ssize_t order, cap, option_count, cursor, heap_element
    cdef readonly Py_ssize_t count

    cpdef void use(
        self, int32_t[::1] elements, int32_t[::1] parents, int32_t[::1] earlier,
        int32_t[::1] extended, int64_t[::1] ends, uint16_t[::1] members)

    @cython.locals(
        table=uint16_t[::1], marks=uint8_t[::1], order=Py_ssize_t, element=Py_ssize_t,
        count=Py_ssize_t, total=Py_ssize_t, part=Py_ssize_t)
    cpdef Py_ssize_t gather(
        self, uint32_t[::1] phi, int32_t[::1] encoded, Py_ssize_t place, Py_ssize_t stop)

    @cython.locals(other=Py_ssize_t, place=Py_ssize_t, value=uint8_t)
    cpdef Py_ssize_t keeps_value(self, Py_ssize_t heap_element)

    cpdef void begin(self, Py_ssize_t heap_element)

    @cython.locals(source=Py_ssize_t, element=Py_ssize_t, end=Py_ssize_t)
    cpdef int extend(self, int64_t until_work)

    @cython.locals(end=Py_ssize_t, row=Py_ssize_t, place=Py_ssize_t)
    cdef Py_ssize_t _write_set(self, Py_ssize_t source) noexcept

    @cython.locals(is_new=bint)
    cdef inline Py_ssize_t _add(self, Py_ssize_t member, Py_ssize_t end) noexcept

    @cython.locals(other=Py_ssize_t, place=Py_ssize_t)
    cdef bint _is_ruled_out(self, Py_ssize_t element) noexcept

    cdef void _keep(self, Py_ssize_t source, Py_ssize_t element, Py_ssize_t end) noexcept

    @cython.locals(place=Py_ssize_t, lower=Py_ssize_t)
    cdef bint _meets_all_below(self, Py_ssize_t transition, Py_ssize_t value) noexcept

    cpdef void truncate(self, Py_ssize_t count)
