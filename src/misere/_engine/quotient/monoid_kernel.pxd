cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

@cython.final
cdef class Product:
    cdef uint16_t[::1] table
    cdef uint32_t[::1] phi
    cdef int32_t[::1] ticks, tick_rows, numbers, bases, counters, parents, last_heaps
    cdef Py_ssize_t order, states
    cdef readonly Py_ssize_t size

    @cython.locals(base=Py_ssize_t)
    cdef inline Py_ssize_t _pair(self, Py_ssize_t element, Py_ssize_t heap) noexcept

    cpdef Py_ssize_t times(self, Py_ssize_t element, Py_ssize_t heap) noexcept

    @cython.locals(stop=Py_ssize_t, pair=Py_ssize_t)
    cpdef Py_ssize_t extend(self, Py_ssize_t heap, Py_ssize_t element, Py_ssize_t steps)

    @cython.locals(
        element=Py_ssize_t, node=Py_ssize_t, previous=Py_ssize_t, heap=Py_ssize_t,
        value=Py_ssize_t, rest=Py_ssize_t)
    cpdef void evaluate(
        self, Py_ssize_t start, Py_ssize_t stop, int32_t[::1] encoded, int32_t[::1] offsets,
        int32_t[::1] values, int32_t[::1] seen)

    @cython.locals(rest=Py_ssize_t)
    cdef Py_ssize_t _without(self, Py_ssize_t element, Py_ssize_t node) noexcept

    @cython.locals(count=Py_ssize_t, part=Py_ssize_t, option=Py_ssize_t, beside=Py_ssize_t)
    cdef inline void _see(
        self, int32_t stamp, Py_ssize_t rest, int32_t[::1] encoded, Py_ssize_t place,
        Py_ssize_t stop, int32_t[::1] values, int32_t[::1] seen) noexcept

    @cython.locals(
        mask=uint64_t, slot=uint64_t, count=Py_ssize_t, element=Py_ssize_t, key=uint64_t,
        own=uint64_t, target=uint64_t)
    cpdef Py_ssize_t refine(
        self, Py_ssize_t heap, int32_t[::1] classes, int32_t[::1] refined, int32_t[::1] firsts,
        uint64_t[::1] slots)

    @cython.locals(
        row=Py_ssize_t, column=Py_ssize_t, heap=Py_ssize_t, parent=Py_ssize_t, factor=Py_ssize_t)
    cpdef void tabulate(
        self, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t order, int32_t[::1] classes,
        int32_t[::1] firsts, uint16_t[::1] table)
