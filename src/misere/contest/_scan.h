/* The compiled form of _scan.py: an AVX2 loop, and a plain one for whatever is left. */
#include "_core/wide.h"

#define IS_DIGIT(byte) ((unsigned)((byte) - '0') < 10)

typedef struct {
    Py_ssize_t at, count, lines;
} Reading;

#ifdef WIDE
/* One bit for each of 64 bytes: whether it lies in first..last. */
WIDE inline uint64_t range_bits(__m256i low, __m256i high, char first, char last) {
    __m256i base = _mm256_set1_epi8(first), span = _mm256_set1_epi8((char)(last - first));
    return equal_bits(_mm256_subs_epu8(_mm256_sub_epi8(low, base), span),
                      _mm256_subs_epu8(_mm256_sub_epi8(high, base), span), 0);
}

/* Note where each number ends, in whole blocks of 64 bytes. Return 0 at a stray byte. */
WIDE int find_ends(const uint8_t *text, Py_ssize_t size, uint32_t *ends, Reading *reading) {
    Py_ssize_t at = 0, count = 0, lines = 0;
    uint64_t after_digit = 0, after_return = 0;
    /* The slack leaves room in `ends` for the entries written past the last. */
    for (; at + 64 + 16 <= size; at += 64) {
        __m256i low = LOAD(text + at), high = LOAD(text + at + 32);
        uint64_t digits = range_bits(low, high, '0', '9'), returns = equal_bits(low, high, '\r');
        if (~(digits | equal_bits(low, high, ' ') | range_bits(low, high, '\t', '\r'))) return 0;
        uint64_t feeds = equal_bits(low, high, '\n') & ~(returns << 1 | after_return);
        lines += _mm_popcnt_u64(returns | feeds);
        uint64_t stops = ~digits & (digits << 1 | after_digit);
        after_digit = digits >> 63;
        after_return = returns >> 63;
        uint32_t *next = ends + count;
        count += _mm_popcnt_u64(stops);
        do { /* Eight at a time, even past the last, so that the branch can be predicted. */
            for (int lane = 0; lane < 8; lane++, stops = _blsr_u64(stops))
                *next++ = (uint32_t)at + (uint32_t)_tzcnt_u64(stops);
        } while (stops);
    }
    while (after_digit && at && IS_DIGIT(text[at - 1])) at--; /* Leave a cut number whole. */
    *reading = (Reading){at, count, lines};
    return 1;
}

/* For four numbers, the value of the digits among the eight bytes before `text + ends[i]`.
 * `open` says which lanes may have digits there, and is left saying which may have more. */
WIDE inline __m256i eight_digits(const uint8_t *text, const uint32_t *ends, __m256i *open) {
    long long words[4];
    for (int lane = 0; lane < 4; lane++) memcpy(words + lane, text + ends[lane] - 8, 8);
    __m256i bytes = _mm256_set_epi64x(words[3], words[2], words[1], words[0]);
    __m256i blank = _mm256_cmpgt_epi8(_mm256_set1_epi8('0'), bytes);
    blank = _mm256_or_si256(blank, _mm256_srli_epi64(blank, 8));
    blank = _mm256_or_si256(blank, _mm256_srli_epi64(blank, 16));
    blank = _mm256_or_si256(blank, _mm256_srli_epi64(blank, 32));
    bytes = _mm256_and_si256(_mm256_andnot_si256(blank, *open),
                             _mm256_and_si256(bytes, _mm256_set1_epi8(15)));
    *open = _mm256_and_si256(*open, _mm256_cmpeq_epi64(blank, _mm256_setzero_si256()));
    __m256i fours = _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi16(1 << 8 | 10)),
                                      _mm256_set1_epi32(1 << 16 | 100));
    return _mm256_add_epi64(_mm256_mul_epu32(fours, _mm256_set1_epi64x(10000)),
                            _mm256_srli_epi64(fours, 32));
}

WIDE int convert(const uint8_t *text, const uint32_t *ends, Py_ssize_t count, int max_digits,
                 uint64_t *numbers) {
    for (Py_ssize_t at = 0; at < count;) {
        for (; at + 4 <= count && ends[at] >= 16; at += 4) {
            __m256i open = _mm256_set1_epi8(-1), value = eight_digits(text, ends + at, &open);
            if (!_mm256_testz_si256(open, open)) {
                __m256i upper = eight_digits(text - 8, ends + at, &open);
                if (!_mm256_testz_si256(open, open)) break;
                upper = _mm256_mul_epu32(upper, _mm256_set1_epi64x(100000000));
                value = _mm256_add_epi64(value, upper);
            }
            _mm256_storeu_si256((__m256i *)(numbers + at), value);
        }
        if (at == count) break;
        /* One near an edge of the text, or beside a number of sixteen digits or more. */
        uint64_t value = 0, unit = 1;
        for (Py_ssize_t place = ends[at]; place && IS_DIGIT(text[place - 1]); place--, unit *= 10) {
            if (ends[at] - place == max_digits) return 0;
            value += unit * (text[place - 1] - '0');
        }
        numbers[at++] = value;
    }
    return 1;
}
#endif

static inline Py_ssize_t misere_read_numbers(const uint8_t *text, Py_ssize_t size, int max_digits,
                                             uint64_t *numbers, uint32_t *ends,
                                             Py_ssize_t *lines) {
    Reading reading = {0, 0, 0};
#ifdef WIDE
    if (HAS_WIDE && !(find_ends(text, size, ends, &reading) &&
                      convert(text, ends, reading.count, max_digits, numbers)))
        return -1;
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
            ends[count++] = (uint32_t)at;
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
