from libc.stdint cimport uint8_t

cdef extern from "_engine/grundy/xor_scan.h":
    Py_ssize_t find_xor "misere_find_xor" (
        const uint8_t *left, const uint8_t *right, Py_ssize_t shift,
        Py_ssize_t start, Py_ssize_t stop, uint8_t byte) noexcept
