import json
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import COMMAND, ROOT, run, table

from misere import InputError
from misere.contest import Format, export, stress
from misere.contest._shrink import shrink

SOLUTIONS = ROOT / "examples" / "solutions"
RIGHT = (SOLUTIONS / "right" / "hdu2509.py").read_text()
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")


def python(source):
    return [sys.executable, "-c", source]


def built(file, folder):
    if file.endswith(".py"):
        return [sys.executable, str(SOLUTIONS / file)]
    subprocess.run(["cc", "-O2", SOLUTIONS / file, "-o", folder / "a.out"], check=True)
    return [str(folder / "a.out")]


def passes(command, test):
    try:
        with test.open() as stdin:
            done = subprocess.run(
                command, stdin=stdin, capture_output=True, timeout=timeout_for(command)
            )
    except subprocess.TimeoutExpired:
        return False
    return (done.returncode, done.stdout) == (0, test.with_suffix(".out").read_bytes())


def timeout_for(command):
    return 30 if command[0] == sys.executable else 1


@pytest.mark.parametrize("row", table("solutions", SOLUTIONS), ids=lambda row: row.file)
def test_the_collection(row, tmp_path):
    command, options = built(row.file, tmp_path), row.options.split()
    done = run("stress", "-c", shlex.join(command), *options, "--json", cwd=tmp_path)
    found = json.loads(done.out)
    assert (found["verdict"], done.code) == (row.verdict, row.verdict != "AC")
    if row.verdict != "AC":
        lines = re.sub(r"(\d+)\*(\d+)", lambda m: " ".join([m[1]] * int(m[2])), row.shrunk)
        assert found["input"] == lines.replace("/", "\n") + "\n"
        saved = tmp_path / found["saved"]
        assert saved.read_text() == found["input"]
        assert saved.with_suffix(".out").read_text() == found["expected"]
    run("generate", *options, "--seed", 1, "--out", tmp_path / "set")
    tests = sorted((tmp_path / "set").glob("*.in"))
    assert all(passes(command, test) for test in tests) == (row.verdict == "AC")


def test_line_ends_and_trailing_space_are_forgiven():
    source = "import builtins\nprint = lambda word: builtins.print(word, end=' \\t\\r\\n')\n"
    assert stress(python(source + RIGHT + "print('')")).verdict == "AC"


@pytest.mark.parametrize(
    ("source", "verdict", "detail"),
    [
        ("print('NO')", "WA", "only in letter case"),
        ("print('No\\nNo')", "WA", "goes on after the last answer"),
        ("", "WA", "printed nothing"),
        ("print('\\r' * 10**6 + 'x')", "WA", "should be 'No'"),
        ("import os; os.write(1, b'\\xff\\xfe\\n')", "WA", "should be 'No'"),
        ("while True: print('No' * 9999)", "WA", "floods"),
        ("import os\nwhile True: os.write(2, b'x' * 9999)", "TLE", "still running"),
        ("import signal, time; signal.signal(15, signal.SIG_IGN); time.sleep(99)", "TLE", "still"),
        ("import os; os.abort()", "RE", "SIGABRT"),
        ("print('No'); raise SystemExit(3)", "RE", "status 3"),
    ],
)
def test_programs_that_misbehave(source, verdict, detail, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = stress(python(source), tle=1)
    assert (result.verdict, result.input) == (verdict, "1\n1\n")
    assert detail in result.detail


def has_ended(process_id):
    for _ in range(200):
        try:
            if Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] == "Z":
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


@ON_LINUX
@pytest.mark.parametrize("own_session", [False, True])
def test_children_do_not_outlive_the_run(own_session):
    source = (
        "import subprocess\n"
        f"print(subprocess.Popen(['sleep', '60'], start_new_session={own_session}).pid)"
    )
    assert has_ended(int(stress(python(source)).actual))


@ON_LINUX
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_program_ends_with_the_tester(number, tmp_path):
    note = tmp_path / "pid"
    source = f"import os, time; os.symlink(str(os.getpid()), {str(note)!r}); time.sleep(60)"
    words = ["stress", "-c", shlex.join(python(source)), "--tle", "50"]
    with subprocess.Popen([*COMMAND, *words]) as tester:
        while not note.is_symlink() and tester.poll() is None:
            time.sleep(0.01)
        tester.send_signal(number)
    assert tester.returncode == 128 + number
    assert has_ended(note.readlink())


def test_a_failure_that_does_not_repeat_is_not_called_minimal(tmp_path):
    source = f"import os; os.mkdir({str(tmp_path / 'once')!r})\n"
    result = stress(python(source))
    assert (result.verdict, result.minimal) == ("WA", False)
    assert "did not fail so again" in result.detail


def test_a_pass_says_how_large_the_heaps_were():
    format = Format(game="0.07")
    result = stress(python(export(Format(game="0.07", max_heap=33), lang="python")), format)
    assert (result.verdict, result.max_heap) == ("AC", 33)


def test_no_shell_is_used():
    assert stress("echo $HOME > x; *").actual == "$HOME > x; *\n"


@pytest.mark.parametrize("command", ["./no-such-program", "", "'open", "/", ["a\ud800"], 5])
def test_a_command_that_cannot_run_is_a_usage_error(command):
    with pytest.raises(InputError):
        stress(command)


def test_a_fault_that_needs_many_cases_stays_within_the_limits():
    source = "n = int(input()); print('John\\n' * n if n > 300 else run(n))"
    helper = (
        "from functools import reduce\n"
        "def run(n):\n"
        "    rows = [list(map(int, (input(), input())[1].split())) for _ in range(n)]\n"
        "    won = [(reduce(int.__xor__, r) != 0) == (max(r) > 1) for r in rows]\n"
        "    return '\\n'.join('John' if w else 'Brother' for w in won)\n"
    )
    assert stress(python(helper + source), Format("hdu1907")).input == "301\n" + "1\n1\n" * 301


@pytest.mark.parametrize(
    ("fails", "smallest"),
    [
        (lambda cases: any(len(heaps) > 20_000 for heaps in cases), [(1,) * 20_001]),
        (lambda cases: any(max(heaps) >= 123_457 for heaps in cases), [(123_457,)]),
        (lambda cases: len(cases) > 1 and len(cases[0]) > len(cases[1]), [(1, 1), (1,)]),
    ],
)
def test_shrinking_reaches_the_smallest_input(fails, smallest):
    assert (
        shrink([tuple(range(10**9, 10**9 + 30_000)), (5, 9), (77,)], 2 * 10**9, fails) == smallest
    )
