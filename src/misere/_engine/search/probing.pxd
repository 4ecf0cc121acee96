from libc.stdint cimport int64_t, uint64_t

cdef inline Py_ssize_t home(uint64_t[::1] slots, uint64_t word) noexcept:
    return (word >> 36) * slots.shape[0] >> 28

cdef inline Py_ssize_t find(uint64_t[::1] slots, uint64_t code) noexcept:
    cdef Py_ssize_t slot = home(slots, code)
    while slots[slot] and (slots[slot] ^ code) >> 4:
        slot = slot + 1 if slot + 1 < slots.shape[0] else 0
    return slot

cdef inline int outcome(uint64_t word, int64_t size) noexcept:
    return word >> 2 * (size & 1) & 3
