"""Generators and relations for a quotient."""

from __future__ import annotations

from itertools import groupby
from string import ascii_lowercase

from misere._theory.methods import QuotientMethod

Word = tuple[int, ...]


class Presentation:
    """Names each element by its least word. The relations rewrite any word to that one."""

    def __init__(self, quotient: QuotientMethod) -> None:
        self._quotient = quotient
        self.generator_heaps: list[int] = []
        self._words: dict[int, Word] = {0: ()}
        for heap in range(quotient.labels.count):
            if (generator := quotient.element(heap)) not in self._words:
                elements = list(self._words)
                for element in elements:
                    if (product := quotient.combine(element, generator)) not in self._words:
                        self._words[product] = (*self._words[element], len(self.generator_heaps))
                        elements.append(product)
                self.generator_heaps.append(heap)

    def name(self, element: int) -> str:
        return _spell(self._words[element])

    def relations(self) -> list[str]:
        """List an equation for each word that is not least although all its factors are."""
        least = set(self._words.values())
        found = []
        for letter, heap in enumerate(self.generator_heaps):
            generator = self._quotient.element(heap)
            for element, word in self._words.items():
                longer = (*word, letter)
                if max(word, default=0) > letter or longer in least:
                    continue
                if all(longer[:place] + longer[place + 1 :] in least for place in range(len(word))):
                    product = self._quotient.combine(element, generator)
                    found.append(f"{_spell(longer)}={self.name(product)}")
        return found


def _spell(word: Word) -> str:
    spelling = ""
    for number, repeats in groupby(word):
        primes, letter = divmod(number, len(ascii_lowercase))
        power = len(list(repeats))
        spelling += ascii_lowercase[letter] + "'" * primes + (f"^{power}" if power > 1 else "")
    return spelling or "1"
