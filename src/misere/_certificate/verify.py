"""Proving a saved quotient again, from the rules alone.

The claim: a position is P exactly when the product of its heaps' elements lies in P. By induction
on play, that holds if no move leads from P to P, a position with no move is not in P, and every
other position outside P has a move into P. With the heaps generating the monoid and no two elements
alike, the monoid is *the* misère quotient (Plambeck and Siegel, arXiv math/0609825).
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache, reduce

from misere._certificate.format import Certificate
from misere._core.errors import CertificateError
from misere._core.memory import Holding, MemoryAccount
from misere._core.work import Work
from misere._rules.code import THREE_HEAPS, TWO_HEAPS

Transition = tuple[int, frozenset[int]]
"""A position's element, and the elements of its options."""


def _wrong(check: str, detail: str) -> CertificateError:
    return CertificateError(f"the check of {check} failed: {detail}", check=check)


def prove(claim: Certificate, memory: MemoryAccount) -> Work[None]:
    """End if the claim is true; otherwise raise CertificateError."""
    generators = _check_generation(claim)
    yield from _check_monoid_laws(claim, generators)
    _check_reduced(claim)
    heaps: dict[Transition, int] = {}
    for heap, options in enumerate(_option_elements(claim)):
        heaps.setdefault((claim.phi[heap], options), heap)
        yield 10 + heap // 10, f"listing the options of heap {heap:,}"
    yield from _check_no_move_from_p_to_p(claim, heaps)
    with Holding(memory) as held:
        yield from _check_every_n_has_a_move_to_p(claim, heaps, held)
    _check_period(claim)
    _check_summary(claim)


def _check_generation(claim: Certificate) -> list[int]:
    """Return some heaps' elements whose products, from the left, are all the elements."""
    reached, generators = {0}, []
    for element in claim.phi:
        if element not in reached:
            generators.append(element)
            frontier = reached
            while frontier := {claim.table[x][g] for x in frontier for g in generators} - reached:
                reached |= frontier
    if missed := set(range(len(claim.table))) - reached:
        raise _wrong("generation", f"no position has element {min(missed)}")
    return generators


def _check_monoid_laws(claim: Certificate, generators: list[int]) -> Work[None]:
    table = claim.table
    if table[0] != list(range(len(table))):
        raise _wrong("the monoid laws", "element 0 is not the identity")
    for x, (row, column) in enumerate(zip(table, zip(*table, strict=True), strict=True)):
        if row != list(column):
            raise _wrong("the monoid laws", f"element {x} is not commutative")
    # Light's test: (xg)y = x(gy) for the generators g implies it for all g.
    for g in generators:
        for x, row in enumerate(table):
            yield len(row) // 20, "checking the monoid laws"
            if table[row[g]] != [row[gy] for gy in table[g]]:
                raise _wrong("the monoid laws", f"{x} times {g} is not associative")


def _check_reduced(claim: Certificate) -> None:
    p = set(claim.p)
    first_with: dict[bytes, int] = {}
    for x, row in enumerate(claim.table):
        if (y := first_with.setdefault(bytes(map(p.__contains__, row)), x)) != x:
            raise _wrong("reducedness", f"nothing tells elements {y} and {x} apart")


def _option_elements(claim: Certificate) -> Iterator[frozenset[int]]:
    table, phi, rules = claim.table, claim.phi, claim.rules

    def product(heaps: tuple[int, ...]) -> int:
        return reduce(lambda x, heap: table[x][phi[heap]], heaps, 0)

    @cache
    def splits(rest: int, last: int) -> set[int]:
        pairs = zip(phi[1 : last + 1], phi[rest - 1 :: -1], strict=False)
        return {table[x][y] for x, y in pairs}

    @cache
    def triples(rest: int) -> set[int]:
        beside = ((phi[least], rest - least) for least in range(1, rest // 3 + 1))
        return {table[x][y] for x, pair in beside for y in splits(pair, pair // 2)}

    for heap in range(len(phi)):
        if rules and (code := rules._code):
            rests = [heap - take for take in code.takes(heap - 2, TWO_HEAPS)]
            unsplit = frozenset(map(product, rules._leaves(heap, split=False)))
            yield unsplit.union(
                *(splits(rest, code.last_split(rest)) for rest in rests),
                *(triples(heap - take) for take in code.takes(heap - 3, THREE_HEAPS)),
            )
        elif claim.options:
            yield frozenset(map(product, claim.options[heap]))


def _check_no_move_from_p_to_p(claim: Certificate, heaps: dict[Transition, int]) -> Work[None]:
    p = set(claim.p)
    for (element, options), heap in heaps.items():
        yield len(claim.table), "checking the moves from P"
        for x, row in enumerate(claim.table):
            if row[element] in p and any(row[option] in p for option in options):
                detail = f"heap {heap}, beside element {x}, has a move from P to P"
                raise _wrong("the outcomes", detail)


def _check_every_n_has_a_move_to_p(
    claim: Certificate, heaps: dict[Transition, int], held: Holding
) -> Work[None]:
    """Close the transitions under (x, E)(y, F) = (xy, xF + yE), keeping only the minimal sets.

    If a set meets P, so does any larger one, and that stays true in every product.
    """
    table, p = claim.table, set(claim.p)
    if 0 in p:
        raise _wrong("the outcomes", "the empty position is N, but element 0 is in P")
    for (element, options), heap in heaps.items():
        if element != 0 and not options:
            raise _wrong("the outcomes", f"heap {heap} has no move, but is not element 0")
    minimal: dict[int, list[frozenset[int]]] = defaultdict(list)
    size = 0

    def keep(x: int, options: frozenset[int]) -> bool:
        nonlocal size
        if any(smaller <= options for smaller in minimal[x]):
            return False
        if x not in p and p.isdisjoint(options):
            raise _wrong("the outcomes", f"an N position of element {x} has no move to P")
        minimal[x] = [other for other in minimal[x] if not options < other] + [options]
        size += 300 + 80 * len(options)
        held.set(size, "checking the moves from N")
        return True

    by_size = sorted(heaps, key=lambda transition: len(transition[1]))
    factors = [(y, options) for y, options in by_size if options and keep(y, options)]
    queue = deque(factors)
    while queue:
        x, own = queue.popleft()
        if own in minimal[x]:
            yield 10 * len(factors), "checking the moves from N"
            for y, other in factors:
                options = frozenset([table[x][f] for f in other] + [table[y][e] for e in own])
                if keep(table[x][y], options):
                    queue.append((table[x][y], options))


def _check_period(claim: Certificate) -> None:
    """With k the largest take and n0 >= 1, a period p from n0 to m (n0 + p) + k holds for ever.

    Here m is 3 if a move may leave three heaps, and otherwise 2.
    """
    phi, start, period = claim.phi, claim.preperiod, claim.period
    if start is None or period is None:
        return
    code = claim.rules._code if claim.rules else None
    if not code or (take := code.largest_take) is None:
        raise _wrong("the period", "no theorem proves a period for these rules")
    parts = 3 if list(code.takes(take, THREE_HEAPS)) else 2
    bound = parts * (max(start, 1) + period) + take
    if len(phi) <= bound:
        raise _wrong("the period", f"its proof needs the heaps up to {bound}")

    def repeats(first: int, step: int) -> bool:
        return phi[first:-step] == phi[first + step :]

    if not repeats(start, period):
        raise _wrong("the period", f"phi does not repeat by {period} from heap {start}")
    divisors = (step for step in range(1, period) if period % step == 0)
    if (start and repeats(start - 1, period)) or any(repeats(start, step) for step in divisors):
        raise _wrong("the period", "it holds, but is not the least")


def _check_summary(claim: Certificate) -> None:
    to_heap = None if claim.period else len(claim.phi) - 1
    true = {"order": len(claim.table), "p_size": len(claim.p), "to_heap": to_heap}
    for name, stated in claim.stated.items():
        if stated != true[name]:
            shown = "null" if true[name] is None else true[name]
            raise _wrong("the summary", f'"{name}" should be {shown}')
