cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef class Tally:
    cdef uint32_t[::1] values
    cdef uint8_t[::1] firm
    cdef uint64_t[::1] seen
    cdef uint64_t stamp
    cdef readonly uint8_t kinds

    @cython.locals(
        count=Py_ssize_t, part_count=Py_ssize_t, part=Py_ssize_t, place=Py_ssize_t, leaves=tuple,
        nim_sum=uint32_t, mex=uint32_t, firm=uint8_t, kinds=uint8_t)
    cpdef Py_ssize_t read(self, object heap, object options, Py_ssize_t most, object checked)

@cython.locals(leaves=tuple)
cdef bint _is_plain(object option, object heap) except -1
