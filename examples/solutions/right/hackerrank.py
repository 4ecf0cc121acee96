"""Misère Nim in the way of HackerRank's template, which writes to the file named by OUTPUT_PATH."""

import os
from functools import reduce
from operator import xor

with open(os.environ["OUTPUT_PATH"], "w") as answers:
    for _ in range(int(input())):
        input()
        piles = list(map(int, input().split()))
        answers.write("First\n" if (reduce(xor, piles) != 0) == (max(piles) > 1) else "Second\n")
