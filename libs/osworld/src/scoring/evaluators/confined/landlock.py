"""Limits which files this process, and all that it starts, may open. It takes no privilege or namespace."""

import os
import struct
from collections.abc import Iterable
from pathlib import Path

from .kernel import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION, PATH_BENEATH = 1, 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_FILE, MOVE = 1 << 7, 1 << 8, 1 << 13


def restrict_files(readable: Iterable[Path], scratch: Path) -> None:
    try:
        version = call("syscall", CREATE_RULESET, 0, 0, ASK_VERSION)
    except OSError as error:
        raise OSError(f"Landlock, of Linux 5.13 and later, is not available ({error.strerror})") from None
    known = (MOVE << 1 if version > 1 else MOVE) - 1
    ruleset = call("syscall", CREATE_RULESET, struct.pack("Q", known), 8, 0)

    def allow(path: Path, rights: int) -> None:
        place = os.open(path, os.O_PATH)
        call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights & known, place), 0)
        os.close(place)

    for path in filter(Path.exists, readable):
        allow(path, EXECUTE | READ_FILE | (READ_DIR if path.is_dir() else 0))
    allow(Path(os.devnull), READ_FILE | WRITE_FILE)
    allow(scratch, READ_FILE | READ_DIR | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | MOVE)
    call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
