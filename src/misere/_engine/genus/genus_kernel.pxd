cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from misere._core cimport prefetch

@cython.final
cdef class Superscripts:
    cdef uint64_t[::1] keys, primes, factors, stack
    cdef uint32_t[::1] option_ends, extras
    cdef int64_t[::1] seen
    cdef uint8_t[::1] entries
    cdef int64_t stamp
    cdef uint64_t largest_key
    cdef Py_ssize_t length, count
    cdef readonly Py_ssize_t height

    cpdef void use(
        self, uint64_t[::1] primes, uint32_t[::1] option_ends, uint64_t[::1] factors,
        uint32_t[::1] extras, uint64_t[::1] stack, Py_ssize_t height)

    @cython.locals(size=uint64_t, slot=uint64_t)
    cpdef Py_ssize_t slot(self, uint64_t key) noexcept

    @cython.locals(
        _=Py_ssize_t, key=uint64_t, slot=Py_ssize_t, height=Py_ssize_t, rest=uint64_t,
        node=Py_ssize_t, prime=uint64_t, first=Py_ssize_t, stop=Py_ssize_t, failure=int)
    cpdef int run(self, Py_ssize_t steps)

    @cython.locals(
        length=Py_ssize_t, option=Py_ssize_t, key=uint64_t, slot=Py_ssize_t, source=Py_ssize_t,
        ones=uint8_t, place=Py_ssize_t)
    cdef void _see(self, uint64_t others, Py_ssize_t first, Py_ssize_t stop) noexcept

    @cython.locals(row=Py_ssize_t, entry=Py_ssize_t, place=Py_ssize_t)
    cdef int _store(self, uint64_t key, Py_ssize_t slot)
