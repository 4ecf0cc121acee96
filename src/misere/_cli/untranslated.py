"""Loading argparse without gettext.

Python ships no translations of argparse's messages, and the command speaks only English. Yet
importing gettext and looking for them is nearly a tenth of the time of a small command.
"""

import sys
from importlib import import_module
from types import ModuleType


def load_argparse() -> None:
    """Only argparse sees the stand-in: code that imports gettext later gets the real one."""
    if "gettext" in sys.modules:
        return
    stand_in = sys.modules["gettext"] = ModuleType("gettext")
    vars(stand_in).update(
        gettext=lambda message: message,
        ngettext=lambda one, several, count: one if count == 1 else several,
    )
    try:
        import_module("argparse")
    finally:
        del sys.modules["gettext"]
