"""A user's rules, which the saved pickles and certificates name."""


def squares(heap):
    return [(heap - root * root,) for root in range(1, heap + 1) if root * root <= heap]


def bowling(heap):
    return [(left, heap - take - left) for take in (1, 2) for left in range(heap - take + 1)]
