"""Write `recorded` and the certificates in `files`, from the installed misere.

They were written by release 0.1.0 (commit 52f132a), and only that release may write them again.
To add a sample, install it in an environment of its own, and run in the `tests` folder:

    PYTHONPATH=. path/to/its/python -m released.record
"""

import base64
import dataclasses
import json
import pickle
import re
import shutil
from contextlib import chdir
from enum import Enum
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from released import commands, objects
from released.surface import FILES, HERE, MODULES, contents, find, parameters

PUBLIC = [f"{module}.{name}" for module in MODULES for name in import_module(module).__all__]


def write(name, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries)
    (HERE / "recorded").mkdir(exist_ok=True)
    (HERE / "recorded" / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def signatures():
    for name in PUBLIC:
        found = find(name)
        if isinstance(found, type) and issubclass(found, Exception | Enum):
            continue
        if name != "misere.Rules":  # Only its static methods make one.
            yield name, parameters(found)
        for member in vars(found) if isinstance(found, type) else ():
            if not member.startswith("_") and callable(getattr(found, member)):
                yield f"{name}.{member}", parameters(getattr(found, member))


def names():
    for name in PUBLIC:
        found = find(name)
        fields = dataclasses.fields(found) if dataclasses.is_dataclass(found) else ()
        yield name, [field.name for field in fields]


def pickles():
    # The release saves a rules file's whole path. Left relative, it opens on any machine.
    with chdir(FILES), patch.object(Path, "resolve", lambda path: path):
        for name, make in objects.OBJECTS.items():
            value = make()
            classes = [each for each in PUBLIC if isinstance(find(each), type)]
            saved = [pickle.dumps(value, protocol) for protocol in objects.PROTOCOLS]
            entry = {
                "classes": [each for each in classes if isinstance(value, find(each))],
                "contents": contents(value),
                "pickles": [base64.b64encode(each).decode() for each in saved],
            }
            yield name, entry


def write_certificates():
    for file, words in commands.CERTIFICATES.items():
        assert commands.run_line(f"quotient {words} --save {file}", FILES).code == 0
    wrong = json.loads((FILES / "full.json").read_text())
    wrong["p"].pop()
    (FILES / "wrong.json").write_text(json.dumps(wrong) + "\n")


def observations():
    for sample in commands.SAMPLES:
        with TemporaryDirectory() as folder:
            shutil.copytree(FILES, folder, dirs_exist_ok=True)
            yield commands.title(sample), commands.observe(sample, folder)


def flags():
    for command in re.findall(r"^    (\w+)  ", commands.run_line("--help", FILES).out, re.M):
        text = commands.run_line(f"{command} --help", FILES).out
        yield command, re.findall(r"(?:^  |(?<=[A-Zh]), )(--?[a-z][a-z-]*)", text, re.M)


if __name__ == "__main__":
    write_certificates()
    write("names", names())
    write("signatures", signatures())
    write("pickles", pickles())
    write("flags", flags())
    write("commands", observations())
