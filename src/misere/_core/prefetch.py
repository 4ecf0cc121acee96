"""A hint to the processor. Compiled kernels use prefetch.h instead."""


def prefetch(item: int) -> None:
    """Say that an item of a buffer will soon be read. The interpreter has already read it."""
