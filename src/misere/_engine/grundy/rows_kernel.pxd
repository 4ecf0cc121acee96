cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from misere._engine.grundy cimport bit_rows, xor_scan

cdef Py_ssize_t _SAMPLES, _FEW_HUNTS, _NEW_SAMPLES, _TRIES, _ALL_TRIES, _EARLY_BLOCKS

@cython.final
cdef class Samples:
    cdef readonly Py_ssize_t stop, size
    cdef Py_ssize_t blocks
    cdef uint32_t[::1] parts
    cdef int32_t[::1] counts, tries, by_value, bounds

    @cython.locals(heap=Py_ssize_t, value=Py_ssize_t)
    cdef void _sort_heaps(self, uint32_t[::1] values)

    @cython.locals(count=Py_ssize_t)
    cpdef void inherit(self, Samples earlier)

    @cython.locals(slot=Py_ssize_t)
    cdef void add(self, Py_ssize_t value, Py_ssize_t distance, uint32_t part_value) noexcept

@cython.final
cdef class Rows:
    cdef uint32_t[::1] values, rare_parts, frequent
    cdef int32_t[::1] takes, row_starts, rare_bounds
    cdef uint8_t[::1] is_rare, bits
    cdef uint64_t[::1] missing
    cdef bint unequal
    cdef Py_ssize_t window, stride, used, origin, start, base, words
    cdef readonly Samples samples
    cdef readonly uint64_t[::1] gaps
    cdef readonly Py_ssize_t ceiling, work

    @cython.locals(lane=Py_ssize_t, value=Py_ssize_t, group=Py_ssize_t, blocks=Py_ssize_t)
    cpdef void find_gaps(self, Py_ssize_t start)

    @cython.locals(first=Py_ssize_t, heap=Py_ssize_t, value=Py_ssize_t, bit=Py_ssize_t)
    cdef void _move_to(self, Py_ssize_t start) noexcept

    @cython.locals(shift=int, first=Py_ssize_t, count=Py_ssize_t)
    cdef void _read_rare_parts(self, Py_ssize_t value, Py_ssize_t group) noexcept

    @cython.locals(shift=int, count=Py_ssize_t)
    cdef void _read_samples(self, Py_ssize_t value) noexcept

    @cython.locals(
        hunts=Py_ssize_t, tries=Py_ssize_t, most_tries=Py_ssize_t, lane=Py_ssize_t, heap=Py_ssize_t)
    cdef void _learn(self, Py_ssize_t value) noexcept

    @cython.locals(
        take=Py_ssize_t, tries=Py_ssize_t, rank=Py_ssize_t, partner=uint32_t, first=Py_ssize_t,
        stop=Py_ssize_t, place=Py_ssize_t, distance=Py_ssize_t)
    cdef Py_ssize_t _add_sample(self, Py_ssize_t value, Py_ssize_t heap) noexcept

@cython.locals(
    place=Py_ssize_t, move=Py_ssize_t, distance=Py_ssize_t, slot=Py_ssize_t, value=uint32_t)
cpdef void sort_parts(
    uint32_t[::1] values, int32_t[::1] heaps, int32_t[::1] takes, int bits, uint32_t[::1] parts,
    int32_t[::1] bounds)
