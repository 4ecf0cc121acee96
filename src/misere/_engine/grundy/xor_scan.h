/* The compiled form of xor_scan.py. The search is there twice: in AVX2, and plain. */
#include "_core/wide.h"

#ifdef WIDE
WIDE inline __m256i xor_hits(const uint8_t *left, const uint8_t *right, __m256i bytes) {
    return _mm256_cmpeq_epi8(_mm256_xor_si256(LOAD(left), bytes), LOAD(right));
}

/* The range holds at least 64 bytes, so its last two vectors can overlap those before. */
WIDE Py_ssize_t find_xor_wide(const uint8_t *left, const uint8_t *right, Py_ssize_t at,
                              Py_ssize_t stop, uint8_t byte) {
    __m256i bytes = _mm256_set1_epi8((char)byte);
#pragma GCC unroll 1
    for (; at < stop - 64; at += 64)
        if (_mm256_movemask_epi8(_mm256_or_si256(xor_hits(left + at, right + at, bytes),
                                                 xor_hits(left + at + 32, right + at + 32, bytes))))
            break;
    if (at > stop - 64) at = stop - 64;
    uint64_t hits = equal_bits(_mm256_xor_si256(LOAD(left + at), LOAD(right + at)),
                               _mm256_xor_si256(LOAD(left + at + 32), LOAD(right + at + 32)),
                               (char)byte);
    return at + (Py_ssize_t)_tzcnt_u64(hits);
}
#endif

static inline Py_ssize_t misere_find_xor(const uint8_t *left, const uint8_t *right,
                                         Py_ssize_t shift, Py_ssize_t at, Py_ssize_t stop,
                                         uint8_t byte) {
    right += shift;
#ifdef WIDE
    if (stop - at >= 64 && HAS_WIDE) return find_xor_wide(left, right, at, stop, byte);
#endif
    for (const uint64_t ones = 0x0101010101010101; at + 8 <= stop; at += 8) {
        uint64_t a, b;
        memcpy(&a, left + at, 8), memcpy(&b, right + at, 8);
        a ^= b ^ byte * ones;
        if ((a - ones) & ~a & ones << 7) break; /* One of its bytes is 0. */
    }
    while (at < stop && (left[at] ^ right[at]) != byte) at++;
    return at;
}

/* Some processors make each load wait for the address of every store before it. So eight values
 * are read before any is marked. */
static inline void misere_mark_splits(uint8_t *seen, const uint16_t *partners,
                                      const int32_t *heaps, const uint32_t *values,
                                      Py_ssize_t at, Py_ssize_t stop) {
    for (; at + 8 <= stop; at += 8) {
        uint32_t found[8];
        for (int i = 0; i < 8; i++) found[i] = partners[heaps[at + i]] ^ values[at + i];
        for (int i = 0; i < 8; i++) seen[found[i]] = 1;
    }
    for (; at < stop; at++) seen[partners[heaps[at]] ^ values[at]] = 1;
}

#define MARK_SPLITS(seen, partners, shift, heaps, values, start, stop)                       \
    misere_mark_splits(ITEMS(seen), (uint16_t *)ITEMS(partners) + (shift), ITEMS(heaps),     \
                       ITEMS(values), start, stop)
#define CLEAR(seen, count) memset(ITEMS(seen), 0, count)
