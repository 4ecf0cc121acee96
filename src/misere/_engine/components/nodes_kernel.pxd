cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t

cdef Py_ssize_t _MANY_PARTS, _SAMPLE, _DEPTH, _BATCH_BYTES, _BATCH_EFFORT, _DICT_ENTRY, _NODE_BYTES

@cython.final
cdef class Node:
    cdef readonly object component
    cdef public object listing, parts
    cdef readonly double weight
    cdef readonly int32_t number
    cdef public int32_t value, nim
    cdef public uint32_t excluded

@cython.final
cdef class Listing:
    cdef readonly list written, options
    cdef public object names, source, large, error
    cdef public bint at_hand, keyed, drained, ended

cdef class Goal:
    cdef bint ends_batch(self, option) except -1

@cython.final
cdef class NodeTable:
    cdef readonly list nodes
    cdef dict node_of, names
    cdef public int64_t bytes, effort
    cdef double weight

    @cython.locals(node=Node, size=int64_t)
    cpdef Node node(self, component)

    cpdef sum_of(self, tuple leaves)

    @cython.locals(most_bytes=int64_t, most_effort=int64_t)
    cpdef bint take(self, Listing listing, source, Py_ssize_t count, check, Goal goal) except -1

    cpdef store(self, Listing listing, name, option)

    @cython.locals(before=Py_ssize_t, names=list, number=Py_ssize_t)
    cdef _name(self, Listing listing, name)

    @cython.locals(
        size=int64_t, count=int64_t, before=double, inner=int64_t, seen=int64_t, unordered=bint,
        nested=bint)
    cdef int64_t _measure(self, thing, int depth) except -1
