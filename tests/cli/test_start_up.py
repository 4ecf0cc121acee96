"""Small commands are mostly start-up, so they must not import what is slow."""

import random
import textwrap
from pathlib import Path

import pytest
from support import run

from misere._render import text

CERTIFICATE = Path(__file__).parent.parent / "data" / "kayles-v1.json"
SLOW = {"typing", "dataclasses", "inspect", "textwrap", "locale", "rich", "shutil", "subprocess"}


def imported_by(*words, code=0):
    done = run(*words, stdin="1 1", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.code == code
    return {line.rpartition("|")[2].strip() for line in done.err.splitlines()}


@pytest.mark.parametrize(
    ("words", "needless"),
    [
        (["judge"], {"json", "argparse", "re", "misere._api.game"}),
        (["judge", "--normal"], {"json", "misere._api.game"}),
        (["solve", 5], {"json", "misere._engine.grundy", "misere._engine.race"}),
        (["values", "kayles", "--to", 100], {"json", "misere._core.records"}),
        (["quotient", "kayles"], {"json", "misere._engine.search"}),
        (["verify", CERTIFICATE], {"misere._engine.quotient.builder"}),
    ],
)
def test_a_small_command_imports_nothing_slow(words, needless):
    loaded = imported_by(*words)
    assert "misere._api.session" in loaded
    assert not loaded & (SLOW | needless)


def test_stress_on_a_format_imports_only_what_running_a_program_needs(tmp_path):
    loaded = imported_by("stress", "-c", "true", "--out", tmp_path, code=1)
    assert loaded & (SLOW | {"pathlib", "misere.contest._problem"}) == {
        "subprocess",
        "locale",
        "shutil",
    }


def test_a_users_rules_get_the_real_gettext(tmp_path):
    rules = tmp_path / "rules.py"
    rules.write_text("from gettext import translation\n\ndef moves(n):\n    return [()] * n\n")
    assert run("solve", 2, "--game", f"{rules}:moves").code == 0


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help_has_its_usage_wherever_the_flag_stands(flag):
    usage = run("solve", 3, flag, 4).out.partition("\n\n")[0]
    assert usage.startswith("usage: misere solve [-h]")
    assert "HEAP [HEAP ...]" in usage


def test_paragraphs_break_as_textwrap_breaks_them():
    dice = random.Random(1)
    for _ in range(500):
        words = ("a-b"[: dice.randint(1, 3)] * dice.choice([1, 2, 5, 40]) for _ in range(40))
        given = "".join(word + " " * dice.choice([1, 1, 3]) for word in words)
        indent = " " * dice.randrange(5)
        assert text.paragraph(given, indent) == textwrap.wrap(
            given,
            text.WIDTH,
            initial_indent=indent,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
    assert text.paragraph("") == []
