cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

@cython.locals(place=Py_ssize_t)
cpdef void widen(uint32_t[::1] values, uint64_t[::1] wide)

@cython.locals(place=Py_ssize_t, line=Py_ssize_t)
cpdef Py_ssize_t write_lines(
    uint64_t[::1] values, uint64_t first_heap, uint8_t gap, bytearray text)

cdef Py_ssize_t _write_number(
    uint8_t *text, Py_ssize_t end, uint64_t number, uint8_t separator) noexcept
