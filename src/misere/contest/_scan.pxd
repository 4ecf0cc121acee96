from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef extern from "contest/_scan.h":
    Py_ssize_t misere_read_numbers(
        const uint8_t *text, Py_ssize_t size, int max_digits,
        uint64_t *numbers, uint32_t *ends, Py_ssize_t *lines) noexcept

cdef inline (Py_ssize_t, Py_ssize_t) read_numbers(
        bytes text, int max_digits, uint64_t[::1] numbers, Py_ssize_t first, uint32_t[::1] ends):
    cdef Py_ssize_t lines = 0
    cdef Py_ssize_t count = misere_read_numbers(
        text, len(text), max_digits, &numbers[first], &ends[0], &lines)
    return count, lines
