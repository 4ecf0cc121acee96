"""A record must behave as the frozen dataclass with the same body does."""

import copy
import dataclasses
import inspect

import pytest

from misere._core.frozen import record


def make(decorator):
    @decorator
    class Pair:
        left: int
        right: tuple = ()

        def __post_init__(self):
            object.__setattr__(self, "right", tuple(self.right))

    return Pair


def matched(kind):
    match kind(1, [2]):
        case kind(left, right):
            return left, right


def extended(kind):
    @dataclasses.dataclass(frozen=True)
    class Triple(kind):
        more: int = 3

    return repr(Triple(1, [2])), dataclasses.asdict(Triple(1)), str(inspect.signature(Triple))


def subclassed(kind):
    class Noted(kind):
        def __init__(self, note):
            super().__init__(1)
            self.note = note

    return vars(Noted("x")), Noted("x") == kind(1), str(inspect.signature(Noted))


USES = [
    lambda kind: repr(kind(1)),
    lambda kind: vars(kind(right=[2], left=1)),
    lambda kind: (kind(1) == kind(1, []), kind(1) == kind(2), kind(1) == (1, ())),
    lambda kind: hash(kind(1, [2])),
    lambda kind: copy.deepcopy(kind(1, [2])) == kind(1, (2,)),
    lambda kind: dataclasses.asdict(kind(1, [kind(2)])),
    lambda kind: vars(dataclasses.replace(kind(1), right=[5])),
    lambda kind: [(field.name, field.type, field.default) for field in dataclasses.fields(kind)],
    lambda kind: str(inspect.signature(kind)),
    matched,
    extended,
    subclassed,
]

MISUSES = [
    lambda kind: kind(),
    lambda kind: kind(1, (), 3),
    lambda kind: kind(1, left=1),
    lambda kind: kind(1, (), left=1),
    lambda kind: kind(1, other=1),
    lambda kind: kind(right=()),
    lambda kind: setattr(kind(1), "left", 2),
    lambda kind: setattr(kind(1), "other", 2),
    lambda kind: delattr(kind(1), "left"),
]


@pytest.mark.parametrize("use", USES)
def test_a_record_acts_as_a_dataclass(use):
    assert use(make(record)) == use(make(dataclasses.dataclass(frozen=True)))


@pytest.mark.parametrize("misuse", MISUSES)
def test_a_record_fails_as_a_dataclass(misuse):
    with pytest.raises((TypeError, AttributeError)) as expected:
        misuse(make(dataclasses.dataclass(frozen=True)))
    with pytest.raises(expected.type) as found:
        misuse(make(record))
    assert str(expected.value).endswith(str(found.value))
