/* What the vector loops share. WIDE marks a function that may run only if HAS_WIDE, which is
 * decided at run time. Without WIDE, as with -DMISERE_PORTABLE, only the plain loops are built. */
#ifndef MISERE_WIDE_H
#define MISERE_WIDE_H

#include <Python.h>
#include <stdint.h>
#include <string.h>

#define ITEMS(view) ((void *)(view).data) /* Those of a typed memoryview. */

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
#endif

#endif
