from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cdef extern from "_engine/grundy/bit_rows.h":
    const Py_ssize_t BLOCK "BLOCK_LANES"
    const Py_ssize_t WORDS "BLOCK_WORDS"

    void reset "RESET" (uint64_t[::1] missing) noexcept

    void cover "COVER" (
        uint8_t[::1] rows, Py_ssize_t base, int32_t[::1] row_starts, uint32_t value,
        uint32_t[::1] parts, Py_ssize_t first, Py_ssize_t count, int shift,
        uint64_t[::1] missing) noexcept

    void transpose "TRANSPOSE" (
        uint64_t[::1] missing, uint64_t[::1] gaps, Py_ssize_t words) noexcept

    Py_ssize_t take_least "TAKE_LEAST" (
        uint64_t[::1] sets, Py_ssize_t index, Py_ssize_t words) noexcept
