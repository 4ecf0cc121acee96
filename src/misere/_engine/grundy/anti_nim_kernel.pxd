cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

@cython.locals(
    heap=Py_ssize_t, part=Py_ssize_t, move=Py_ssize_t, rest=Py_ssize_t,
    left=uint32_t, right=uint32_t, found=uint8_t)
cpdef void classify_options(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, int32_t[::1] takes,
    const uint8_t[::1] digits, bint splits, bint unequal, uint8_t[::1] split_kinds,
    uint8_t[::1] kinds)

@cython.locals(
    heap=Py_ssize_t, least=Py_ssize_t, move=Py_ssize_t, value=uint32_t, bits=uint64_t,
    beside=uint8_t, found=uint8_t)
cpdef void add_triples(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, int32_t[::1] takes,
    const uint8_t[::1] digits, uint64_t[::1] pairs, Py_ssize_t words, uint8_t[::1] split_kinds,
    uint8_t[::1] triple_kinds, uint8_t[::1] kinds)

cpdef uint8_t option_kind(uint32_t nim_sum, uint32_t any_bits) noexcept
