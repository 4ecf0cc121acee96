"""Every call that fitted release 0.1.0 still fits. Optional things may be added."""

import dataclasses
from importlib import import_module

import pytest
from released.surface import broken_calls, find, parameters, recorded


@pytest.mark.parametrize(("name", "fields"), recorded("names").items())
def test_names_and_fields(name, fields):
    module, _, last = name.rpartition(".")
    assert last in import_module(module).__all__
    assert last in dir(import_module(module))
    found = find(name)
    if fields:
        assert [field.name for field in dataclasses.fields(found)][: len(fields)] == fields
        assert list(found.__match_args__[: len(fields)]) == fields


@pytest.mark.parametrize(("name", "old"), recorded("signatures").items())
def test_signature(name, old):
    assert broken_calls(old, parameters(find(name))) == []


@pytest.mark.parametrize(
    ("later", "fits"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a, b=1, *, d=3, c=2: 0, True),
        (lambda a, b=1, d=3, *, c=2: 0, True),
        (lambda a, b=1: 0, False),
        (lambda x, b=1, *, c=2: 0, False),
        (lambda b=1, a=0, *, c=2: 0, False),
        (lambda a, d=3, b=1, *, c=2: 0, False),
        (lambda a, b=1, *, c=3: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, /, b=1, *, c=2: 0, False),
        (lambda a, b=1, *, c=2, d: 0, False),
    ],
)
def test_the_comparison_tells_additions_from_breaks(later, fits):
    old = parameters(lambda a, b=1, *, c=2: 0)
    assert (broken_calls(old, parameters(later)) == []) == fits
