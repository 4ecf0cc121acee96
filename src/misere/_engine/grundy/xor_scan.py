"""Finding a split of a given value. Compiled kernels call xor_scan.h instead."""


def find_xor(
    left: bytearray, right: bytearray, shift: int, start: int, stop: int, byte: int
) -> int:
    """Return the first i in range with `left[i] ^ right[shift + i] == byte`, else `stop`."""
    for place in range(start, stop):
        if left[place] ^ right[shift + place] == byte:
            return place
    return stop
