"""Wrong for POJ 1704: the sample lists its tokens in order, but the tests need not."""

import sys

numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    cells = [0] + [next(numbers) for _ in range(next(numbers))]
    nim_sum = 0
    for right in range(len(cells) - 1, 0, -2):
        nim_sum ^= cells[right] - cells[right - 1] - 1
    print("Georgia will win" if nim_sum else "Bob will win")
