"""Wrong for AGC 002 E: plain Nim passes all three samples, but this is another game."""

from functools import reduce
from operator import xor

input()
print("First" if reduce(xor, map(int, input().split())) else "Second")
