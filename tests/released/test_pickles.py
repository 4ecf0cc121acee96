"""Pickles written by release 0.1.0 open whole."""

import base64
import pickle

import pytest
from released.objects import OBJECTS, PROTOCOLS, VALUES
from released.surface import FILES, as_text, contents, cut_to, find, recorded

from misere import LimitExceeded, Outcome

SAVED = recorded("pickles")


@pytest.fixture(autouse=True)
def beside_the_rules_file(monkeypatch):
    monkeypatch.chdir(FILES)


def load(name, protocol=5):
    return pickle.loads(base64.b64decode(SAVED[name]["pickles"][protocol]))


@pytest.mark.parametrize("name", OBJECTS)
def test_it_opens_whole(name):
    saved, fresh = SAVED[name], OBJECTS[name]()
    for protocol in PROTOCOLS:
        opened = load(name, protocol)
        for value in (opened, pickle.loads(pickle.dumps(opened, protocol))):
            for kind in map(find, saved["classes"]):
                assert isinstance(value, kind)
                assert isinstance(fresh, kind)
            assert as_text(cut_to(saved["contents"], contents(value))) == as_text(saved["contents"])
            assert repr(value)
            assert value in {value}
            if name in VALUES:
                assert value == fresh
                assert hash(value) == hash(fresh)
    # An attribute added since the release needs a value in old objects too.
    public = [each for each in dir(fresh) if each[0] != "_" and hasattr(fresh, each)]
    assert [each for each in public if not hasattr(opened, each)] == []


def test_every_public_class_has_a_pickle():
    classes = {name for name in recorded("names") if isinstance(find(name), type)}
    assert classes == {name for saved in SAVED.values() for name in saved["classes"]}


def test_what_was_opened_can_be_played():
    assert load("game").position([2, 2]).outcome() is Outcome.P
    assert load("game from a file").grundy_values(5) == [0, 1, 0, 1, 2, 0]
    assert load("position of a function").outcome() is Outcome.P
    assert load("game").position([1, 6]).after(load("move")).heaps == (1, 2, 3)


def test_a_game_keeps_its_limits():
    with pytest.raises(LimitExceeded):
        load("game with little time").grundy(20_000)
    with pytest.raises(LimitExceeded):
        load("game with little memory").grundy_values(2 * 10**6)
