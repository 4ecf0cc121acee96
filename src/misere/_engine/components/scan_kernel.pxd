cimport cython
from libc.stdint cimport uint32_t

from misere._engine.components.nodes_kernel cimport Listing, Node, Numbering

cdef Py_ssize_t _WINDOW, _WON, _NOT_NIM

@cython.locals(
    listing=Listing, options=list, stop=Py_ssize_t, found=Py_ssize_t, number=Py_ssize_t,
    visits=Py_ssize_t, total=uint32_t, unknown=Py_ssize_t, last=Node, part=Node)
cpdef Py_ssize_t next_open(
    Numbering numbering, Node node, uint32_t value, Py_ssize_t start) except -2

@cython.locals(options=list, number=Py_ssize_t, part=Node)
cpdef Py_ssize_t next_unvalued(
    Numbering numbering, Listing listing, Py_ssize_t start, set values) except -2

@cython.final
cdef class Sums:
    cdef Numbering numbering
    cdef readonly dict lost
    cdef dict heaps

    @cython.locals(node=Node)
    cpdef Node heap(self, int size)

    @cython.locals(parts=list, odd=int, part=Node, end=Py_ssize_t, place=Py_ssize_t)
    cpdef tuple position(self, tuple rest, option)

    @cython.locals(part=Node, total=int)
    cpdef outcome(self, tuple position)

    @cython.locals(options=list, stop=Py_ssize_t, found=Py_ssize_t, number=Py_ssize_t)
    cpdef Py_ssize_t next_open(self, tuple rest, Listing listing, Py_ssize_t start) except -2

    @cython.locals(listing=Listing, sizes=set, parts=tuple, total=int, large=int, part=Node)
    cpdef Node classify(self, Node node)

cdef bint _outranks(Node first, Node second) noexcept
