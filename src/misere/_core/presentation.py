"""Names for the elements of a quotient, and its generators and relations."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import groupby

Word = tuple[int, ...]
"""A product of generators, by their numbers, ascending."""

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Presentation:
    """Names each element by its least word. The relations rewrite any word to that one.

    `phi` gives the element of each heap, and `multiply` the product of two elements.
    """

    def __init__(self, phi: Iterable[int], multiply: Callable[[int, int], int]) -> None:
        self._multiply = multiply
        self.generators: dict[int, int] = {}
        """The element of each generator, and the first heap to have it."""
        self.words: dict[int, Word] = {0: ()}
        """The least word of each element, in the order of those words."""
        for heap, generator in enumerate(phi):
            if generator not in self.words:
                elements = list(self.words)
                for element in elements:
                    if (product := multiply(element, generator)) not in self.words:
                        self.words[product] = (*self.words[element], len(self.generators))
                        elements.append(product)
                self.generators[generator] = heap

    def name(self, element: int) -> str:
        return _spell(self.words[element])

    def relations(self) -> list[str]:
        """List an equation for each word that is not least although all its factors are."""
        least = set(self.words.values())
        found = []
        for letter, generator in enumerate(self.generators):
            for element, word in self.words.items():
                longer = (*word, letter)
                if max(word, default=0) > letter or longer in least:
                    continue
                if all(longer[:place] + longer[place + 1 :] in least for place in range(len(word))):
                    product = self._multiply(element, generator)
                    found.append(f"{_spell(longer)}={self.name(product)}")
        return found


def _spell(word: Word) -> str:
    spelling = ""
    for number, repeats in groupby(word):
        primes, letter = divmod(number, len(_LETTERS))
        power = len(list(repeats))
        spelling += _LETTERS[letter] + "'" * primes + (f"^{power}" if power > 1 else "")
    return spelling or "1"
