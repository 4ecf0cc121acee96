"""Search over components, against brute force on random graphs."""

import random
from functools import cache, reduce
from itertools import count
from operator import xor

import pytest

from misere._core.memory import MemoryAccount
from misere._engine.components import descent
from misere._engine.components.graph import ComponentGraph
from misere._engine.components.search import ComponentSearch
from misere._rules.components import ComponentRules
from misere._rules.definition import Definition

ODD_ONES = [0, -1, "", None, -2, (), "a", (0, 1), frozenset({1}), 2.5, b"x", 10**30]


def finish(work):
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value


def searcher(moves, parts=None, megabytes=1024):
    memory = MemoryAccount(megabytes)
    graph = ComponentGraph(ComponentRules.of(Definition(moves, parts)), memory)
    return graph, ComponentSearch(graph, memory)


def random_game(rng, size):
    """Return each component's options, which hold only earlier components."""
    names = rng.sample(ODD_ONES, size)
    return {
        name: [
            tuple(rng.choices(names[:place], k=rng.choice([0, 1, 1, 1, 2, 2]) if place else 0))
            for _ in range(rng.choice([0, 1, 2, 2, 3, 4]))
        ]
        for place, name in enumerate(names)
    }


def brute_force(table):
    """Return functions for a sum's Grundy value, and for whether it is a misère loss."""
    order = list(table).index

    @cache
    def value(component):
        seen = {total(option) for option in table[component]}
        return next(candidate for candidate in count() if candidate not in seen)

    def total(position):
        return reduce(xor, map(value, position), 0)

    @cache
    def loses(position):
        after = [
            tuple(sorted(position[:place] + option + position[place + 1 :], key=order))
            for place, component in enumerate(position)
            for option in table[component]
        ]
        return bool(after) and not any(map(loses, after))

    return total, lambda position: loses(tuple(position))


STYLES = {
    "list": list,
    "generator": lambda options: (option for option in options),
    "dict": lambda options: dict(enumerate(options)),
    "lists": lambda options: map(list, options),
}


@pytest.fixture(params=["lazy", "reading ahead"])
def _either_pace(request, monkeypatch):
    if request.param != "lazy":
        monkeypatch.setattr(descent, "_TRUST_AFTER", 0)


@pytest.mark.usefixtures("_either_pace")
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("in_parts", [False, True])
def test_random_games_agree_with_brute_force(style, in_parts):
    for seed in range(60):
        rng = random.Random(seed)
        table = random_game(rng, rng.randint(1, 8))
        total, loses = brute_force(table)
        asked, split = [], []

        def moves(component, table=table, asked=asked):
            asked.append(component)
            options = table[component]
            return STYLES[style]([(option,) for option in options] if in_parts else options)

        def parts(bundle, split=split):
            split.append(bundle)
            return bundle

        _, search = searcher(moves, parts if in_parts else None)
        for _ in range(8):
            position = tuple(rng.choices(list(table), k=rng.randint(0, 3)))
            given = [position] if in_parts else position
            assert finish(search.loses(given, misere=True)) == loses(position)
            assert finish(search.loses(given, misere=False)) == (total(position) == 0)
            if rng.random() < 0.5:
                assert finish(search.grundy(given)) == total(position)
        assert len(asked) == len(set(asked))
        assert len(split) == len(set(split))
