/* A hint that an item of a buffer will soon be read. It changes no result. */
#ifdef __GNUC__
#define MISERE_PREFETCH(item) __builtin_prefetch(&(item))
#else
#define MISERE_PREFETCH(item) ((void)0)
#endif
