"""Rules as functions: a heap size gives the tuples of heaps that it may become."""


def squares(heap):
    """Take a square number of counters."""
    return [(heap - root * root,) for root in range(1, heap + 1) if root * root <= heap]


def bowling(heap):
    """Knock down one pin, or two side by side. This is Kayles."""
    return [(left, heap - take - left) for take in (1, 2) for left in range(heap - take + 1)]
