"""How a table and a search share the work."""

from collections import Counter

from misere._core.work import SECOND
from misere._engine.race import Race


def shares(search_needs, last_heap):
    """Race a table that never ends against a search, and return the effort that each got."""

    def work(name, effort):
        for _ in range(effort // 1000):
            yield 1000, name

    spent = Counter()
    progress = last_heap and (lambda: last_heap(spent["table"]))
    racers = work("table", 10**12), work("search", search_needs)
    for effort, name in Race(search_share=2).run(*racers, progress):
        spent[name] += effort
    return spent


def test_a_table_that_advances_keeps_its_share():
    assert shares(5 * SECOND, lambda effort: effort // 10**4) == shares(5 * SECOND, None)
    assert shares(5 * SECOND, None)["table"] > 2 * SECOND


def test_a_stalled_table_gives_up_its_share():
    assert shares(5 * SECOND, lambda _: 6)["table"] < SECOND // 2


def test_a_table_that_advances_again_gets_its_share_back():
    def last_heap(effort):
        return 6 if effort < SECOND // 7 else effort

    assert shares(5 * SECOND, last_heap)["table"] > 2 * SECOND


def test_a_stalled_table_is_not_starved_for_ever():
    assert shares(100 * SECOND, lambda _: 6)["table"] > 40 * SECOND
