/* The compiled form of vectors.py, which documents both functions.
 * Each runs an AVX2 loop where the processor has one; a portable loop does whatever is left. */
#ifndef MISERE_VECTORS_H
#define MISERE_VECTORS_H

#include <Python.h>
#include <stdint.h>
#include <string.h>

#define IS_DIGIT(byte) ((unsigned)((byte) - '0') < 10)

typedef struct {
    Py_ssize_t at, count, lines;
} Reading;

#if defined(__GNUC__) && defined(__x86_64__) && !defined(MISERE_PORTABLE)
#include <immintrin.h>
#define WIDE __attribute__((target("avx2,bmi,bmi2,popcnt"), unused)) static
#define HAS_WIDE (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

WIDE inline uint64_t equal_bits(__m256i low, __m256i high, char byte) {
    __m256i bytes = _mm256_set1_epi8(byte);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, bytes)) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, bytes)) << 32;
}

/* One bit for each of 64 bytes: whether it lies in first..last. */
WIDE inline uint64_t range_bits(__m256i low, __m256i high, char first, char last) {
    __m256i base = _mm256_set1_epi8(first), span = _mm256_set1_epi8((char)(last - first));
    return equal_bits(_mm256_subs_epu8(_mm256_sub_epi8(low, base), span),
                      _mm256_subs_epu8(_mm256_sub_epi8(high, base), span), 0);
}

/* The value of eight digits, the most significant in the lowest byte. */
WIDE inline uint64_t eight_digits(uint64_t word) {
    word = (word & 0x0f0f0f0f0f0f0f0f) * (10 << 8 | 1) >> 8;
    word = (word & 0x00ff00ff00ff00ff) * (100 << 16 | 1) >> 16;
    return (word & 0x0000ffff0000ffff) * (10000ULL << 32 | 1) >> 32;
}

/* Stops early enough that a number which starts in a block ends inside the text. */
WIDE int read_wide(const uint8_t *text, Py_ssize_t size, int max_digits, uint64_t *numbers,
                   uint32_t *starts, Reading *reading) {
    Py_ssize_t at = 0, count = 0, lines = 0;
    uint64_t after_digit = 0, after_return = 0;
    for (; at + 64 + 32 <= size; at += 64) {
        __m256i low = LOAD(text + at), high = LOAD(text + at + 32);
        uint64_t digits = range_bits(low, high, '0', '9'), returns = equal_bits(low, high, '\r');
        if (~(digits | equal_bits(low, high, ' ') | range_bits(low, high, '\t', '\r'))) return 0;
        uint64_t feeds = equal_bits(low, high, '\n') & ~(returns << 1 | after_return);
        lines += _mm_popcnt_u64(returns | feeds);
        uint64_t firsts = digits & ~(digits << 1 | after_digit);
        after_digit = digits >> 63;
        after_return = returns >> 63;
        for (; firsts; firsts = _blsr_u64(firsts)) {
            Py_ssize_t start = at + (Py_ssize_t)_tzcnt_u64(firsts);
            uint64_t word, value;
            memcpy(&word, text + start, 8);
            uint64_t blanks = ~word & 0x1010101010101010; /* Only digits have this bit. */
            if (__builtin_expect(blanks != 0, 1)) {
                value = eight_digits(word << (68 - _tzcnt_u64(blanks)));
            } else {
                value = eight_digits(word);
                for (int length = 8; IS_DIGIT(text[start + length]); length++) {
                    if (length == max_digits) return 0;
                    value = value * 10 + (text[start + length] - '0');
                }
            }
            numbers[count] = value;
            starts[count++] = (uint32_t)start;
        }
    }
    while (after_digit && IS_DIGIT(text[at])) at++;
    *reading = (Reading){at, count, lines};
    return 1;
}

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

static inline Py_ssize_t misere_read_numbers(const uint8_t *text, Py_ssize_t size, int max_digits,
                                             uint64_t *numbers, uint32_t *starts,
                                             Py_ssize_t *lines) {
    Reading reading = {0, 0, 0};
#ifdef WIDE
    if (HAS_WIDE && !read_wide(text, size, max_digits, numbers, starts, &reading)) return -1;
#endif
    Py_ssize_t at = reading.at, count = reading.count;
    while (at < size) {
        uint8_t byte = text[at];
        if (IS_DIGIT(byte)) {
            Py_ssize_t start = at;
            uint64_t value = 0;
            for (; at < size && IS_DIGIT(text[at]); at++) value = value * 10 + (text[at] - '0');
            if (at - start > max_digits) return -1;
            numbers[count] = value;
            starts[count++] = (uint32_t)start;
            at += at < size && text[at] == ' ';
        } else if (byte == ' ' || (byte >= '\t' && byte <= '\r')) {
            reading.lines += byte == '\r' || (byte == '\n' && !(at && text[at - 1] == '\r'));
            at++;
        } else {
            return -1;
        }
    }
    *lines = reading.lines;
    return count;
}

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

#endif
