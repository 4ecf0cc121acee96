"""Writing files so that a failure never leaves half of one."""

import os
from contextlib import suppress

from misere._core.errors import InputError, quote


def checked_path(path: object) -> str:
    if isinstance(path, str | os.PathLike) and "\0" not in (name := os.fsdecode(path)):
        return name
    raise InputError(f"expected the path of a file, not {quote(path)}")


def check_writable(path: str) -> None:
    """Fail before long work, not after it."""
    folder = os.path.dirname(path) or os.curdir
    if path == "-":
        raise InputError("cannot save to stdout; name a file")
    if not path or os.path.isdir(path):
        raise InputError(f"cannot write {path!r}: it is a folder, not a file")
    if not os.path.isdir(folder):
        raise InputError(f"cannot write {path}: there is no folder {folder}")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied")


def make_folder(path: str) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None


def write_atomically(path: str, content: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # Never replace a device or a pipe.
            with open(path, "wb") as file:
                file.write(content)
            return
        target = os.path.realpath(path)
        draft = os.path.join(os.path.dirname(target), f".misere-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(draft)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
