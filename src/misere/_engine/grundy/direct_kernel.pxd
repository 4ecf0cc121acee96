cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

@cython.locals(
    one=uint64_t, seen=uint64_t, usable=Py_ssize_t, heap=Py_ssize_t, move=Py_ssize_t, mex=uint32_t)
cpdef void fill_few_amounts(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, int32_t[::1] amounts)

@cython.locals(heap=Py_ssize_t, run=Py_ssize_t, mex=uint32_t, leaving=uint32_t)
cpdef void fill_subtraction(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop,
    int32_t[::1] firsts, int32_t[::1] lasts, uint32_t[::1] counts)

@cython.locals(
    heap=Py_ssize_t, residue=Py_ssize_t, take=Py_ssize_t, rest=Py_ssize_t, part=Py_ssize_t,
    slot=Py_ssize_t, mex=Py_ssize_t, until=int32_t)
cpdef Py_ssize_t fill_repeating(
    uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop, const uint8_t[::1] digits,
    Py_ssize_t cycle, Py_ssize_t width, int32_t[::1] seen_until)

@cython.locals(heap=Py_ssize_t)
cpdef void fill_steps(uint32_t[::1] values, uint32_t[::1] steps)

@cython.locals(place=Py_ssize_t)
cpdef Py_ssize_t last_place(uint32_t[::1] values, uint32_t value, Py_ssize_t stop)
