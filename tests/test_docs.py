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


@pytest.mark.parametrize("text", list(blocks("console")))
def test_shell_examples(text, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PYTHONIOENCODING": "utf-8"}
    for example in re.split(r"^\$ ", text, flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            f"({command}) 2>&1", shell=True, cwd=tmp_path, env=env, stdout=subprocess.PIPE
        )
        printed = done.stdout.decode()
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
