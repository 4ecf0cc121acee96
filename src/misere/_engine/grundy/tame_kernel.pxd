cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cpdef uint8_t option_kind(uint32_t nim_sum, uint32_t firm) noexcept
cpdef uint32_t element_of(uint32_t value, uint8_t kinds) noexcept

@cython.final
cdef class Classifier:
    cdef int32_t[::1] takes
    cdef const uint8_t[::1] digits
    cdef uint32_t[::1] elements
    cdef uint8_t[::1] split_kinds, triple_kinds
    cdef uint64_t[::1] pairs
    cdef Py_ssize_t most_heaps, words, rows, period
    cdef bint unequal

    @cython.locals(heap=Py_ssize_t, move=Py_ssize_t, rest=Py_ssize_t, found=uint8_t)
    cpdef void classify(self, Py_ssize_t start, uint32_t[::1] values, uint8_t[::1] kinds)

    @cython.locals(part=Py_ssize_t, left=uint32_t, right=uint32_t, found=uint8_t)
    cdef uint8_t _in_two(self, Py_ssize_t heap) noexcept

    @cython.locals(
        least=Py_ssize_t, row=Py_ssize_t, element=uint32_t, bit=uint32_t, bits=uint64_t,
        found=uint8_t)
    cdef uint8_t _in_three(self, Py_ssize_t heap) noexcept

@cython.locals(small=Py_ssize_t, place=Py_ssize_t)
cpdef Py_ssize_t make_firm(uint32_t[::1] elements, Py_ssize_t start, uint32_t[::1] values)
