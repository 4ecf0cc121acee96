cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef Py_ssize_t _WON, _LOST, _UNKNOWN, _FULL, _CALLER, _ROUND, _PLACE, _OPTION, _NIM_SUM, _SIZE

@cython.final
cdef class Memo:
    cdef uint32_t[::1] slots, store
    cdef readonly Py_ssize_t used, count

    @cython.locals(code=uint64_t, mask=uint64_t, slot=uint64_t, entry=Py_ssize_t, place=Py_ssize_t)
    cdef inline Py_ssize_t _slot(
        self, uint32_t[::1] source, Py_ssize_t start, Py_ssize_t size) noexcept

    @cython.locals(place=Py_ssize_t)
    cdef inline void _add(
        self, uint32_t[::1] source, Py_ssize_t start, Py_ssize_t size, bint lost) noexcept

    @cython.locals(size=Py_ssize_t)
    cpdef Py_ssize_t copy_from(
        self, uint32_t[::1] store, Py_ssize_t entry, Py_ssize_t stop, Py_ssize_t steps)

@cython.final
cdef class Searcher:
    cdef uint32_t[::1] option_ends, part_starts, parts, option_values, values, stack
    cdef int32_t[::1] elements
    cdef uint16_t[::1] table
    cdef uint8_t[::1] is_p
    cdef Memo memo
    cdef Py_ssize_t max_parts, frame
    cdef readonly Py_ssize_t stack_needed, store_needed

    cpdef void use(self, uint32_t[::1] stack, Memo memo)

    @cython.locals(place=Py_ssize_t)
    cpdef int start(self, uint32_t[::1] position)

    @cython.locals(
        _=Py_ssize_t, frame=Py_ssize_t, size=Py_ssize_t, child=Py_ssize_t, option=Py_ssize_t,
        outcome=int)
    cpdef int run(self, Py_ssize_t steps)

    @cython.locals(nim_sum=uint32_t, place=Py_ssize_t)
    cdef void _enter(self, Py_ssize_t frame) noexcept

    @cython.locals(
        nodes=Py_ssize_t, place=Py_ssize_t, node=Py_ssize_t, others=uint32_t, first=Py_ssize_t,
        wanted=uint32_t, option=Py_ssize_t)
    cdef Py_ssize_t _next_option(self, Py_ssize_t frame) noexcept

    @cython.locals(
        part=Py_ssize_t, parts_end=Py_ssize_t, end=Py_ssize_t, place=Py_ssize_t, node=uint32_t,
        size=Py_ssize_t)
    cdef void _make_move(self, Py_ssize_t frame, Py_ssize_t option, Py_ssize_t child) noexcept

    @cython.locals(
        nodes=Py_ssize_t, size=Py_ssize_t, product=Py_ssize_t, place=Py_ssize_t,
        element=Py_ssize_t, entry=Py_ssize_t)
    cdef int _look_up(self, Py_ssize_t frame) noexcept
