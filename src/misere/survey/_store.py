"""The atlas as a file: its schema, and opening it safely. docs/surveys.md describes the format."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from misere._core.errors import InputError
from misere._core.finding import Finding

APPLICATION_ID = int.from_bytes(b"MISR")
VERSION = 1

SCHEMA = (
    "CREATE TABLE games (id INTEGER PRIMARY KEY, game TEXT NOT NULL, key TEXT NOT NULL UNIQUE, "
    "standard TEXT NOT NULL, shift INTEGER NOT NULL)",
    "CREATE TABLE results (standard TEXT PRIMARY KEY, status TEXT NOT NULL, "
    '"order" INTEGER, p_size INTEGER, to_heap INTEGER, '
    "preperiod INTEGER, period INTEGER, saltus INTEGER, lead_in INTEGER, "
    "tame INTEGER, anti_nim INTEGER, anti_nim_to INTEGER, counterexample TEXT, "
    "effort REAL NOT NULL, spent INTEGER NOT NULL, memory REAL, error TEXT, source TEXT)",
    "CREATE TABLE certificates (standard TEXT PRIMARY KEY, content BLOB NOT NULL)",
)

# ANALYZE adds the first of these, and in some builds of SQLite the second.
_STATISTICS = {
    "CREATE TABLE sqlite_stat1(tbl,idx,stat)",
    "CREATE TABLE sqlite_stat4(tbl,idx,neq,nlt,ndlt,sample)",
}

FINDING = ", ".join(f'results."{field}"' for field in Finding._fields)
"""The columns that make a Finding."""

_PATIENCE = 60  # Seconds to wait while another program has the file.


def damaged(path: str, what: object) -> InputError:
    return InputError(f"the atlas {path} is damaged: {what}")


def is_new(path: str) -> bool:
    """An empty file counts, since that is what a survey leaves if it is killed at its start."""
    return not os.path.exists(path) or (os.path.isfile(path) and not os.path.getsize(path))


@contextmanager
def opened(path: str, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Open an atlas, and turn whatever goes wrong with it into an error that names it.

    The journal is SQLite's plain one and not a write-ahead log, so that an atlas at rest is one
    file, which can be read in a read-only folder. A reader then holds up the writer, so every
    query here is short.
    """
    address = Path(path).absolute().as_uri()
    try:
        if not (write and is_new(path)):
            _check_header(path, address)
        # Even a reader asks for writing, which it needs to undo a commit that was cut short.
        uri = f"{address}?mode={'rwc' if write else 'rw'}"
        with closing(sqlite3.connect(uri, _PATIENCE, isolation_level=None, uri=True)) as db:
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute(f"PRAGMA query_only = {not write}")
            if write:
                _create_if_empty(db)
            _check_schema(path, db)
            yield db
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _explained(path, error, write) from None


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _check_header(path: str, address: str) -> None:
    """Look without locks or journals, which would touch another program's database."""
    if not os.path.isfile(path):
        why = "it is not a file" if os.path.exists(path) else "there is no such file"
        raise InputError(f"cannot read {path}: {why}")
    if not os.access(path, os.R_OK):
        raise InputError(f"cannot read {path}: permission denied")
    with closing(sqlite3.connect(f"{address}?mode=ro&immutable=1", uri=True)) as db:
        db.execute("PRAGMA writable_schema = ON")  # In mid-commit the file may seem too short.
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise InputError(f"{path} is not an atlas")
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise InputError(
                f"{path} is an atlas of version {version}, which is newer than {VERSION}; "
                "upgrade misere"
            )
        if version < 1:
            raise damaged(path, f"there is no version {version}")


def _create_if_empty(db: sqlite3.Connection) -> None:
    with transaction(db):
        if not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {VERSION}")
            for statement in SCHEMA:
                db.execute(statement)


def _check_schema(path: str, db: sqlite3.Connection) -> None:
    """A view or a trigger could run without end, or change what is written."""
    found = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")}
    if found - _STATISTICS != set(SCHEMA):
        raise damaged(path, "its tables are not an atlas's, or it has views, triggers or indexes")


def _explained(path: str, error: Exception, write: bool) -> InputError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    again = ". Nothing is lost, and the same command carries on" if write else ""
    if code == sqlite3.SQLITE_NOTADB:
        return InputError(f"{path} is not an atlas")
    if code == sqlite3.SQLITE_BUSY:
        return InputError(f"another program is using {path}; wait until it has finished{again}")
    if write and code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return InputError(f"cannot write {path} ({error}): the disk may be full{again}")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR):
        if write:
            return InputError(f"cannot write {path}, or its journal in the same folder: {error}")
        if os.path.exists(f"{path}-journal"):
            return InputError(
                f"a survey was cut short while writing {path}; "
                f"copy it and {path}-journal to a folder where you may write, and read it there"
            )
        return InputError(f"cannot read {path}: {error}")
    return damaged(path, ascii(str(error)[:200])[1:-1])
