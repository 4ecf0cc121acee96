from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

cdef extern from "_engine/grundy/xor_scan.h":
    Py_ssize_t find_xor "misere_find_xor" (
        const uint8_t *left, const uint8_t *right, Py_ssize_t shift,
        Py_ssize_t start, Py_ssize_t stop, uint8_t byte) noexcept

    void mark_splits "MARK_SPLITS" (
        uint8_t[::1] seen, uint16_t[::1] partners, Py_ssize_t shift, int32_t[::1] heaps,
        uint32_t[::1] values, Py_ssize_t start, Py_ssize_t stop) noexcept

    void clear "CLEAR" (uint8_t[::1] seen, Py_ssize_t count) noexcept
