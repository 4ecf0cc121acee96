cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t

cdef class Rows:
    cdef uint16_t[::1] entries
    cdef int64_t[::1] starts
    cdef int32_t[::1] parents, factors
    cdef object grown
    cdef Py_ssize_t size, order
    cdef readonly int64_t work

    @cython.locals(missing=Py_ssize_t)
    cdef Py_ssize_t row(self, Py_ssize_t element) except -1

    @cython.locals(order=Py_ssize_t, element=Py_ssize_t, column=Py_ssize_t)
    cpdef void tabulate(self, Py_ssize_t start, Py_ssize_t stop, uint16_t[::1] table)

    @cython.locals(entries=uint16_t[::1], factor_row=Py_ssize_t, column=Py_ssize_t)
    cdef void _compose(
        self, Py_ssize_t element, uint16_t[::1] table, Py_ssize_t parent_row,
        Py_ssize_t row) noexcept
