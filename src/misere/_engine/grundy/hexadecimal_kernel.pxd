cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

@cython.locals(
    words=Py_ssize_t, heap=Py_ssize_t, part=Py_ssize_t, word=Py_ssize_t, move=Py_ssize_t,
    rest=Py_ssize_t, value=Py_ssize_t, one=uint64_t)
cpdef Py_ssize_t fill(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, int32_t[::1] takes,
    const uint8_t[::1] digits, uint64_t[::1] pairs, uint64_t[::1] triples, uint64_t[::1] groups,
    uint64_t[::1] seen)

@cython.locals(
    least=Py_ssize_t, group=Py_ssize_t, high=Py_ssize_t, row=Py_ssize_t, word=Py_ssize_t,
    low=Py_ssize_t)
cdef void _add_triples(
    uint32_t[::1] values, Py_ssize_t heap, Py_ssize_t words, uint64_t[::1] pairs,
    uint64_t[::1] triples, uint64_t[::1] groups) noexcept

@cython.locals(mask=uint64_t, shift=Py_ssize_t)
cdef uint64_t _xored(uint64_t bits, Py_ssize_t low) noexcept
