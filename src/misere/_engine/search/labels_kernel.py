"""Working out the labels of nodes and options."""

from __future__ import annotations

from array import array

_ALL = 0xFFFFFFFFFFFFFFFF
_CAP = 2**29  # An even bound on a total. Any position that reaches it is long, and costly.


def multiply(
    part_starts: array[int], parts: array[int], primes: array[int], codes: array[int], first: int
) -> None:
    """Fill in `codes` from the option `first` on, modulo 2**64."""
    for option in range(first, len(codes)):
        code = 1
        for part in range(part_starts[option], part_starts[option + 1]):
            code = code * primes[parts[part]] & _ALL
        codes[option] = code


def add(
    part_starts: array[int], parts: array[int], labels: array[int], totals: array[int], first: int
) -> None:
    """Fill in `totals` from the option `first` on. One that is capped stays odd or even."""
    for option in range(first, len(totals)):
        total = 0
        for part in range(part_starts[option], part_starts[option + 1]):
            total += labels[parts[part]]
        totals[option] = min(total, _CAP + (total & 1))


def invert(primes: array[int], inverses: array[int], first: int) -> None:
    """Fill in `inverses` from the node `first` on, modulo 2**64."""
    for node in range(first, len(inverses)):
        inverse = primes[node]  # An odd number is its own inverse in the last three bits.
        for _ in range(5):  # Each step of Newton's method doubles those.
            inverse = inverse * (2 - primes[node] * inverse) & _ALL
        inverses[node] = inverse


def index_values(
    option_ends: array[int], option_values: array[int], index: array[int], width: int, first: int
) -> None:
    """From the node `first` on, note its first option with at least each value below `width`."""
    for node in range(first, len(index) // width):
        option = option_ends[node - 1]
        for value in range(width):
            while option < option_ends[node] and option_values[option] < value:
                option += 1
            index[node * width + value] = option
