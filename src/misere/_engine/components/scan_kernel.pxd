cimport cython
from libc.stdint cimport uint32_t

from misere._engine.components.nodes_kernel cimport Goal, Listing, Node, NodeTable

cdef Py_ssize_t _WINDOW, _WINS, _FAILS, _OPEN, _NOT_NIM

cdef class Hunt(Goal):
    cdef NodeTable table
    cdef public bint lazy
    cdef readonly Py_ssize_t lightest
    cdef double weight
    cdef Py_ssize_t visits, window

    cdef int verdict(self, option) except -2

    @cython.locals(verdict=int)
    cdef bint ends_batch(self, option) except -1

    @cython.locals(
        options=list, stop=Py_ssize_t, found=Py_ssize_t, number=Py_ssize_t, least=double,
        verdict=int)
    cpdef Py_ssize_t next_open(self, Listing listing, Py_ssize_t start) except -2

cdef class ValueHunt(Hunt):
    cdef Node node
    cdef uint32_t value

    @cython.locals(total=uint32_t, unknown=Py_ssize_t, last=Node, part=Node)
    cdef int verdict(self, option) except -2

cdef class LossHunt(Hunt):
    cdef Sums sums
    cdef tuple rest

    @cython.locals(position=tuple, part=Node)
    cdef int verdict(self, option) except -2

@cython.locals(options=list, number=Py_ssize_t, part=Node)
cpdef Py_ssize_t next_unvalued(
    NodeTable table, Listing listing, Py_ssize_t start, set values) except -2

@cython.final
cdef class Sums:
    cdef readonly NodeTable table
    cdef readonly dict lost
    cdef dict heaps

    @cython.locals(node=Node)
    cpdef Node heap(self, int size)

    @cython.locals(parts=list, odd=int, part=Node, end=Py_ssize_t, place=Py_ssize_t)
    cpdef tuple position(self, tuple rest, option)

    @cython.locals(part=Node, total=int)
    cpdef outcome(self, tuple position)

    @cython.locals(listing=Listing, sizes=set, parts=tuple, total=int, large=int, part=Node)
    cpdef Node classify(self, Node node)

cdef bint _outranks(Node first, Node second) noexcept
