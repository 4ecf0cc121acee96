cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from misere._engine.quotient.rows_kernel cimport Rows

@cython.final
cdef class Pairs:
    cdef Rows rows
    cdef uint8_t[::1] values
    cdef uint64_t[::1] idle, reached
    cdef int32_t[::1] divisors, elements, parents, heaps, extended, rests
    cdef int64_t[::1] ends
    cdef Py_ssize_t order, grades, width, words, root, cursor, heap, row
    cdef readonly Py_ssize_t count

    cpdef void use(
        self, int32_t[::1] elements, int32_t[::1] parents, int32_t[::1] heaps,
        int32_t[::1] extended, int64_t[::1] ends, int32_t[::1] rests)

    @cython.locals(end=Py_ssize_t, rest=Py_ssize_t, value=Py_ssize_t)
    cpdef void start(self)

    cpdef bint start_from(self, Py_ssize_t heap, Py_ssize_t element)

    @cython.locals(order=Py_ssize_t, rest=Py_ssize_t, head=Py_ssize_t)
    cpdef void begin(self, Py_ssize_t heap, Py_ssize_t element)

    @cython.locals(source=Py_ssize_t, end=Py_ssize_t)
    cpdef int extend(self, int64_t until)

    @cython.locals(
        order=Py_ssize_t, words=Py_ssize_t, row=Py_ssize_t, mask=Py_ssize_t, end=Py_ssize_t,
        tried=Py_ssize_t, place=Py_ssize_t, value=Py_ssize_t, rest=Py_ssize_t, beside=Py_ssize_t,
        table=uint16_t[::1], word=Py_ssize_t, is_new=uint64_t)
    cdef Py_ssize_t _add_heap(self, Py_ssize_t source) except -1

    cdef void _keep(self, Py_ssize_t source, Py_ssize_t end) noexcept

    @cython.locals(value=Py_ssize_t)
    cdef bint _fails(self, Py_ssize_t element) noexcept

    @cython.locals(
        one=uint64_t, mask=Py_ssize_t, place=Py_ssize_t, rest=Py_ssize_t, word=Py_ssize_t)
    cpdef void truncate(self, Py_ssize_t count)
