"""Letting a solver use a saved quotient."""

from __future__ import annotations

from array import array
from itertools import chain

from misere._certificate import format
from misere._certificate.verify import verify
from misere._errors import InputError, abbreviate
from misere._rules.coded import CodedRules
from misere._theory.heap_map import HeapMap
from misere._theory.methods import QuotientMethod
from misere._theory.solver import Solver


def verified_quotient(certificate: format.Certificate, solver: Solver) -> QuotientMethod:
    """Return a saved quotient, once it is shown to be for the solver's game, and right."""
    if not solver.misere:
        raise InputError("a misère quotient says nothing about normal play")
    rules = certificate.rules
    with solver:
        if isinstance(rules, CodedRules):
            same = rules == solver.rules
        else:
            options = map(set, map(solver.rules._options, range(len(rules))))
            same = all(saved == own for saved, own in zip(rules, options, strict=True))
        if not same:
            raise InputError(
                f"it is for another game, {abbreviate(certificate.game, 80)!r}, "
                f"whose moves differ from those of {abbreviate(str(solver.rules), 80)}; see --game"
            )
        verify(certificate, solver.limits)
    phi = HeapMap(
        array("I", certificate.phi),
        len(certificate.phi),
        certificate.preperiod or 0,
        certificate.period or 0,
    )
    is_p = bytearray(map(set(certificate.p).__contains__, range(len(certificate.table))))
    table = array("H", chain.from_iterable(certificate.table))
    return QuotientMethod(solver.rules, phi, table, is_p, solver.limits)
