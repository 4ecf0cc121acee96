cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from misere._core cimport prefetch
from misere._engine.search cimport probing
from misere._engine.search.memo_kernel cimport Slots

cdef int _UNKNOWN, _WON, _LOST, _FULL
cdef Py_ssize_t _CALLER, _ROUND, _NEXT, _END, _COUNT, _NODES, _COST, _PLACE, _OPTION, _MOVE, _CHOICE
cdef Py_ssize_t _FEW_OPTIONS, _INDEX_WIDTH
cdef uint64_t _ALL, _SEED
cdef int64_t _LONG

@cython.final
cdef class Searcher:
    cdef uint32_t[::1] values, option_ends, option_values, part_starts, parts, value_index
    cdef uint64_t[::1] primes, inverses, option_codes, slots
    cdef int32_t[::1] sizes, costs, option_sizes, option_costs, elements, stack
    cdef uint16_t[::1] table
    cdef uint8_t[::1] is_p
    cdef Slots memo
    cdef Py_ssize_t max_parts, most_options, order
    cdef uint64_t code
    cdef int64_t size
    cdef uint32_t nim_sum
    cdef readonly int64_t work, stack_needed, store_needed

    @cython.locals(frame=Py_ssize_t, outcome=int)
    cpdef int run(self, int64_t work)

    @cython.locals(product=Py_ssize_t)
    cpdef int known(self)

    @cython.locals(nodes=int64_t, moves=int64_t, caller=Py_ssize_t)
    cdef inline bint _has_room(self, Py_ssize_t frame) noexcept

    cdef int _next_round(self, Py_ssize_t frame) noexcept

    @cython.locals(
        move=Py_ssize_t, child=Py_ssize_t, best=Py_ssize_t, other=Py_ssize_t, field=Py_ssize_t,
        outcome=int)
    cdef int _try_move(self, Py_ssize_t frame) noexcept

    @cython.locals(
        nodes=Py_ssize_t, count=Py_ssize_t, nim_sum=uint32_t, place=Py_ssize_t, node=Py_ssize_t,
        others=uint32_t, wanted=uint32_t, first=Py_ssize_t, stop=Py_ssize_t, code=uint64_t,
        size=int64_t, outcome=int)
    cdef int _list_moves(self, Py_ssize_t frame) noexcept

    @cython.locals(
        length=Py_ssize_t, half=Py_ssize_t, first=Py_ssize_t, stop=Py_ssize_t,
        entry=Py_ssize_t)
    cdef inline Py_ssize_t _first_of_value(self, Py_ssize_t node, uint32_t value) noexcept

    @cython.locals(
        node=Py_ssize_t, product=Py_ssize_t, option=Py_ssize_t, cost=int32_t,
        end=Py_ssize_t, element=Py_ssize_t, part=Py_ssize_t, outcome=int, slot=Py_ssize_t)
    cdef int _list_options(
        self, Py_ssize_t frame, Py_ssize_t place, Py_ssize_t first, Py_ssize_t stop, uint64_t code,
        int64_t size) noexcept

    @cython.locals(
        part=Py_ssize_t, parts_end=Py_ssize_t, end=Py_ssize_t, place=Py_ssize_t, node=uint32_t,
        count=Py_ssize_t)
    cdef void _make_move(
        self, Py_ssize_t frame, Py_ssize_t moved, Py_ssize_t option, Py_ssize_t child) noexcept

    @cython.locals(element=Py_ssize_t)
    cdef inline Py_ssize_t _times(self, Py_ssize_t product, Py_ssize_t node) noexcept

    @cython.locals(product=Py_ssize_t, place=Py_ssize_t)
    cdef inline Py_ssize_t _product(self, Py_ssize_t frame, Py_ssize_t without) noexcept

    @cython.locals(code=uint64_t, size=int64_t, nim_sum=uint32_t, place=Py_ssize_t, node=Py_ssize_t)
    cdef inline void _sum_up(self, Py_ssize_t frame) noexcept

    @cython.locals(option=Py_ssize_t, slot=Py_ssize_t)
    cdef inline void _expect(self, uint64_t others, Py_ssize_t first, Py_ssize_t stop) noexcept

    @cython.locals(count=Py_ssize_t)
    cdef Py_ssize_t _slot(self, Py_ssize_t frame) noexcept

    @cython.locals(slot=Py_ssize_t)
    cdef int _recall(self, Py_ssize_t frame) noexcept

    @cython.locals(slot=Py_ssize_t, count=Py_ssize_t)
    cdef void _record(self, Py_ssize_t frame, int outcome) noexcept
