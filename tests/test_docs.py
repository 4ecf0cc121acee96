"""The examples of the README and the manual run as they are written."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
        if found:
            yield pytest.param("".join(found), id=page.name)


@pytest.mark.parametrize("text", list(blocks("pycon")))
def test_python_examples(text):
    test = doctest.DocTestParser().get_doctest(text, {}, "page", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted
    assert not result.failed


def shell_examples(text):
    """Yield each command, its output and its exit code: 0, unless `$ echo $?` follows it."""
    for example in re.split(r"^\$ (?!echo \$\?$)", text, flags=re.M)[1:]:
        example, asked, code = example.partition("$ echo $?\n")
        command, _, shown = example.partition("\n")
        yield command, shown, int(code) if asked else 0


def run_shell_examples(text, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PYTHONIOENCODING": "utf-8"}
    for command, shown, code in shell_examples(text):
        done = subprocess.run(
            f"({command}) 2>&1", shell=True, cwd=folder, env=env, stdout=subprocess.PIPE
        )
        printed = done.stdout.decode()
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
        assert done.returncode == code, f"the exit code of {command}"


@pytest.mark.parametrize("text", list(blocks("console")))
def test_shell_examples(text, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    run_shell_examples(text, tmp_path)


@pytest.mark.parametrize(
    "text", ["$ false\n", "$ true\n$ echo $?\n1\n", "$ false\n$ echo $?\n1\n$ false\n"]
)
def test_an_example_with_the_wrong_exit_code_fails(text, tmp_path):
    with pytest.raises(AssertionError, match="the exit code of"):
        run_shell_examples(text, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
