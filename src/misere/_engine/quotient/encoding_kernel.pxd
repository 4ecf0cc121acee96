cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

@cython.final
cdef class Encoder:
    cdef int32_t[::1] out
    cdef Py_ssize_t shift, unequal
    cdef readonly int64_t size, most_options

    @cython.locals(done=Py_ssize_t, heap=Py_ssize_t, place=Py_ssize_t, options=int64_t)
    cpdef Py_ssize_t encode(
        self, int32_t[::1] takes, uint8_t[::1] digits, Py_ssize_t first, int64_t start,
        int64_t[::1] ends)

    @cython.locals(options=int64_t, least=Py_ssize_t)
    cdef int64_t _leave(self, Py_ssize_t rest, int digit) noexcept

    cdef inline Py_ssize_t _splits(
        self, Py_ssize_t kind, Py_ssize_t first, Py_ssize_t last, Py_ssize_t total) noexcept

    cdef inline void _put(self, Py_ssize_t number) noexcept
