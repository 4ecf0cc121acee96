/* A hint that an item of a buffer will soon be read. It changes no result. */
#ifdef __GNUC__
/* Without the empty statement, GCC drops calls of a function that does nothing but hint. */
#define MISERE_PREFETCH(item) ({ __builtin_prefetch(&(item)); __asm__ volatile(""); })
#else
#define MISERE_PREFETCH(item) ((void)0)
#endif
