import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from explain.acl import read_acl
from explain.kept_contents import KeptContents

MAX_TEXT_BYTES = 64 * 1024
# These are needed whole, to tell the settings in them from their programs' notes.
LONG_SETTINGS = ("/user/registrymodifications.xcu", "/2.10/menurc", "/vlc/vlcrc", "/Default/Preferences")
MAX_SETTINGS_BYTES = 512 * 1024
MAX_HASHED_BYTES = 64 * 1024 * 1024
MAX_TOTAL_TEXT_MIB = 32
MAX_TOTAL_HASHED_MIB = 512
# File times tick coarsely, so a file read this soon after a write could change again and look the same.
CLOCK_TICK_NS = 2_000_000_000

TYPES = {stat.S_IFREG: "file", stat.S_IFDIR: "directory", stat.S_IFLNK: "symlink"}


@dataclass
class Budget:
    """What one request may still read and keep."""

    hashed_bytes: int = MAX_TOTAL_HASHED_MIB * 1024 * 1024
    text_bytes: int = MAX_TOTAL_TEXT_MIB * 1024 * 1024
    unhashed_files: int = 0
    contents: KeptContents | None = None


@dataclass
class Entry:
    """One path's state. Entries are equal when a user would see no difference."""

    type: str
    mode: int
    uid: int
    gid: int
    size: int | None = None
    modified: int | None = None
    sha256: str | None = None
    target: str | None = None
    acl: tuple[str, ...] = ()
    text: str | None = field(default=None, compare=False)
    long_text: bool = field(default=False, compare=False)
    # The limit that cost it its hash or its text.
    omitted: str | None = field(default=None, compare=False)
    # While the file's own stamp equals this, it need not be read again.
    stamp: tuple[int, ...] | None = field(default=None, compare=False)


def stamp_of(status: os.stat_result) -> tuple[int, ...]:
    return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def read_entry(path: str, name: str, folder: int | None, status: os.stat_result, budget: Budget) -> Entry:
    kind = TYPES.get(stat.S_IFMT(status.st_mode), "other")
    entry = Entry(kind, stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid)
    if time.time_ns() - status.st_ctime_ns > CLOCK_TICK_NS:
        entry.stamp = stamp_of(status)
    if kind == "symlink":
        entry.target = os.readlink(name, dir_fd=folder)
    if kind in ("file", "directory"):
        with open_listed(name, folder, status) as descriptor:
            entry.acl = read_acl(descriptor, is_folder=kind == "directory")
            if kind == "file":
                entry.size, entry.modified = status.st_size, status.st_mtime_ns
                read_content(entry, path, descriptor, status.st_size, budget)
    return entry


@contextmanager
def open_listed(name: str, folder: int | None, status: os.stat_result) -> Iterator[int]:
    # The guest may have put a link or a pipe there since the file was listed.
    descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    try:
        if stat.S_IFMT(os.fstat(descriptor).st_mode) != stat.S_IFMT(status.st_mode):
            raise OSError("it was replaced while being read")
        yield descriptor
    finally:
        os.close(descriptor)


def read_content(entry: Entry, path: str, descriptor: int, size: int, budget: Budget) -> None:
    if size <= min(MAX_HASHED_BYTES, max(MAX_TEXT_BYTES, budget.hashed_bytes)):
        budget.hashed_bytes -= size
        content = os.read(descriptor, size)
        entry.sha256 = hashlib.sha256(content).hexdigest()
        if budget.contents:
            budget.contents.keep(path, entry.sha256, content)
        describe_text(entry, path, content, budget)
    elif size <= MAX_HASHED_BYTES:
        budget.unhashed_files += 1
        entry.omitted = f"the reader hashes at most {MAX_TOTAL_HASHED_MIB} MiB at a time"


def describe_text(entry: Entry, path: str, content: bytes, budget: Budget) -> None:
    if b"\0" in content:
        return
    if len(content) > (MAX_SETTINGS_BYTES if path.endswith(LONG_SETTINGS) else MAX_TEXT_BYTES):
        entry.long_text = True
        return
    if len(content) > budget.text_bytes:
        entry.omitted = f"the reader keeps at most {MAX_TOTAL_TEXT_MIB} MiB of text"
        return
    entry.text = content.decode(errors="backslashreplace")
    budget.text_bytes -= len(content)
