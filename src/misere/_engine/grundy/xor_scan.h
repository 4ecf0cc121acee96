/* The compiled form of xor_scan.py: an AVX2 loop, and a plain one for whatever is left. */
#include "_core/wide.h"

#ifdef WIDE
WIDE Py_ssize_t find_xor_wide(const uint8_t *left, const uint8_t *right, Py_ssize_t at,
                              Py_ssize_t stop, uint8_t byte) {
    for (; at + 64 <= stop; at += 64) {
        uint64_t hits = equal_bits(_mm256_xor_si256(LOAD(left + at), LOAD(right + at)),
                                   _mm256_xor_si256(LOAD(left + at + 32), LOAD(right + at + 32)),
                                   (char)byte);
        if (hits) return at + (Py_ssize_t)_tzcnt_u64(hits);
    }
    return at;
}
#endif

static inline Py_ssize_t misere_find_xor(const uint8_t *left, const uint8_t *right,
                                         Py_ssize_t shift, Py_ssize_t at, Py_ssize_t stop,
                                         uint8_t byte) {
    right += shift;
#ifdef WIDE
    if (HAS_WIDE) at = find_xor_wide(left, right, at, stop, byte);
#endif
    while (at < stop && (left[at] ^ right[at]) != byte) at++;
    return at;
}
