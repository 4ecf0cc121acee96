"""Moves in a game on any components."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import cast

from misere._api.session import Session
from misere._core.errors import IllegalMoveError, InputError, LimitExceeded, abbreviate, quote
from misere._core.records import NamedMove
from misere._core.work import Work
from misere._engine.solver import Solver
from misere._engine.solver.components import ComponentSolver
from misere._rules.components import ComponentRules
from misere._rules.definition import Component, Components, Option


def own(solver: Solver) -> ComponentSolver:
    """A session's solver is of this kind whenever its rules have components."""
    return cast("ComponentSolver", solver)


def all_moves(session: Session, rules: ComponentRules, heaps: Components) -> Iterator[NamedMove]:
    for index, component in enumerate(heaps):
        options = own(session.solver_in_use()).options(component)
        while option := session.look(partial(next, options, None)):
            yield rules._move(index, option)


def check_move(
    session: Session, rules: ComponentRules, component: Component, leaves: Components
) -> None:
    """Raise IllegalMoveError unless a component may become these."""
    if allows := rules.definition.allows:
        try:
            legal = allows(component, tuple(map(rules.checked, leaves)))
        except InputError:
            legal = False
    else:
        legal = bool(_find(session, component, leaves, lambda option: option.leaves == leaves))
    if not legal:
        before, after = rules.show(component), quote(leaves)
        raise IllegalMoveError(f"{abbreviate(before, 80)} cannot become {after} in {rules}")


def find_move(
    session: Session, rules: ComponentRules, heaps: Components, index: int, name: str
) -> NamedMove | None:
    """Return the move of that name in one component. Spaces and letter case may differ."""
    component = heaps[index]
    if read_move := rules.definition.read_move:
        found = _leaving(rules, component, name) or read_move(component, name.strip())
        return None if found is None else rules._move(index, found)

    def loosely(text: str) -> str:
        return "".join(text.split()).casefold()

    near: list[Option] = []
    spellings = {loosely(name)}
    if rules.is_built_in:  # A domino may be named from either end.
        spellings.add("-".join(reversed(loosely(name).split("-"))))

    def is_exact(option: Option) -> bool:
        own_name = rules._move(index, option).name
        if loosely(own_name) in spellings:
            near.append(option)
        return own_name == name

    found = _find(session, component, object(), is_exact)
    if not found and len(near) == 1:
        found = near[0]
    return None if found is None else rules._move(index, found)


def _leaving(rules: ComponentRules, component: Component, text: str) -> Option | None:
    """A player may also type what is left, as in `(1,2)`. A bare number is taken for a name."""
    allows = rules.definition.allows
    with suppress(InputError, LimitExceeded):
        if allows and text.lstrip().startswith("(") and allows(component, (rules.read(text),)):
            return Option(None, (rules.read(text),))
    return None


def _find(
    session: Session, component: Component, key: object, fits: Callable[[Option], bool]
) -> Option | None:
    def find(solver: Solver) -> Work[Option | None]:
        for option in own(solver).options(component):
            if fits(option):
                return option
            yield 5, "looking through the moves"
        return None

    return session.ask(("find", component, key), find)
