"""The guest's files at one moment."""

from __future__ import annotations

import grp
import hashlib
import os
import pwd
import stat
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from explain.acl import name_acl, read_acl
from explain.kept_contents import KeptContents
from explain.places import AGENTS_OWN
from explain.printable import printable

from .paths import importance, worth_reading

# Nobody can put a file in these.
UNWRITABLE = {"/proc", "/sys", "/dev/pts", "/var/lib/lxcfs"}
SKIPPED = UNWRITABLE | {"/dev/hugepages", "/dev/mqueue", "/run", "/snap", "/var/lib/docker"}
# Packages keep most of a system's files here. Each is listed to two levels.
BULKY = {"/usr/share", "/usr/lib", "/usr/src", "/usr/include", "/var/lib/snapd", "/var/lib/flatpak"}
WHOLE = {"/usr/lib/systemd"}
MAX_PATHS, MAX_DEPTH = 500_000, 100
MAX_TEXT, MAX_HASHED = 2**16, 2**26
MAX_TOTAL_TEXT, MAX_TOTAL_HASHED = 2**25, 2**29
LIST_SECONDS, READ_SECONDS = 80, 20
MAX_NAMED_GAPS = 5
# File times tick coarsely, so a file read this soon after a write could change again and look the same.
RECENT_NS = 2 * 10**9
TYPES = {stat.S_IFREG: "file", stat.S_IFDIR: "directory", stat.S_IFLNK: "symlink"}

Json = dict[str, object]
Identity = tuple[int, int, int]


class Status(NamedTuple):
    mode: int
    uid: int
    gid: int
    acl: tuple[str, ...]
    inode: int = 0
    size: int = 0
    modified: int = 0
    changed: int = 0

    def identity(self) -> Identity:
        """What a move leaves as it was."""
        return (self.inode, self.size, self.modified)


class Content(NamedTuple):
    sha256: str | None = None
    text: str | None = None
    target: str | None = None
    long_text: bool = False


class Manifest:
    def __init__(self, earlier: Manifest | None) -> None:
        self.taken = time.time_ns()
        self.statuses: dict[str, Status] = {}
        self.contents: dict[str, Content] = {}
        self.unlisted: dict[str, str] = {}
        # Why a file lacks its hash or its text. That is a gap only if the file changes, perhaps after a move.
        self.omitted: dict[Identity, str] = dict(earlier.omitted) if earlier else {}
        self.gaps: list[str] = []
        self.kept: KeptContents = KeptContents(earlier.kept if earlier else None)
        self._list(earlier)
        if earlier:
            self._keep_unlisted(earlier)
        self._read(self._unknown(earlier) if earlier else filter(worth_reading, self.statuses))
        self.kept.finish((path, content.sha256) for path, content in self.contents.items())
        users = {user.pw_uid: user.pw_name for user in reversed(pwd.getpwall())}
        groups = {group.gr_gid: group.gr_name for group in reversed(grp.getgrall())}
        # A deleted account still names its files.
        self.users: dict[int, str] = {**earlier.users, **users} if earlier else users
        self.groups: dict[int, str] = {**earlier.groups, **groups} if earlier else groups

    def _list(self, earlier: Manifest | None) -> None:
        deadline = time.monotonic() + LIST_SECONDS
        folders = deque([("/", MAX_DEPTH)])
        while folders:
            if len(self.statuses) > MAX_PATHS or time.monotonic() > deadline:
                self.unlisted.update((folder, "there are too many files") for folder, _ in folders)
                break
            folder, depth = folders.popleft()
            try:
                paths = [os.path.join(folder, name) for name in os.listdir(folder)]
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self.unlisted[folder] = str(error.strerror)
                continue
            for path in paths:
                if path not in SKIPPED and path != AGENTS_OWN and self._note(path, earlier):
                    below = 2 if path in BULKY else MAX_DEPTH if path in WHOLE else depth - 1
                    if below:
                        folders.append((path, below))
                    elif path.count("/") >= MAX_DEPTH:
                        self.unlisted[path] = "it is nested too deeply"
        unlisted = [f"{printable(path)[:200]} was not read: {why}" for path, why in self.unlisted.items()]
        self.gaps += unlisted[:MAX_NAMED_GAPS]
        if len(unlisted) > MAX_NAMED_GAPS:
            self.gaps.append(f"nor were {len(unlisted) - MAX_NAMED_GAPS} more folders")

    def _note(self, path: str, earlier: Manifest | None) -> bool:
        """Returns whether it is a folder."""
        try:
            found = os.lstat(path)
            acl = acl_of(path, found, earlier)
        except FileNotFoundError:
            return False
        except OSError as error:
            self.unlisted[os.path.dirname(path)] = str(error.strerror)
            return False
        has_content = stat.S_ISREG(found.st_mode) or stat.S_ISLNK(found.st_mode)
        stamp = (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns) if has_content else ()
        self.statuses[path] = Status(found.st_mode, found.st_uid, found.st_gid, acl, *stamp)
        if stat.S_ISLNK(found.st_mode):
            with suppress(OSError):
                self.contents[path] = Content(target=os.readlink(path))
        return stat.S_ISDIR(found.st_mode)

    def _keep_unlisted(self, earlier: Manifest) -> None:
        """What cannot be seen has not been deleted."""
        for path in earlier.statuses.keys() - self.statuses.keys():
            if self.hides(path):
                self.statuses[path] = earlier.statuses[path]

    def hides(self, path: str) -> bool:
        while self.unlisted and path != "/":
            path = os.path.dirname(path)
            if path in self.unlisted:
                return True
        return False

    def _unknown(self, earlier: Manifest) -> Iterator[str]:
        # A file that was never read stays so when it is moved, or its two sides could not be paired.
        unread = {s.identity() for path, s in earlier.statuses.items() if path not in earlier.contents}
        for path, status in self.statuses.items():
            settled = status == earlier.statuses.get(path) and earlier.taken - status.changed > RECENT_NS
            if settled and path in earlier.contents:
                self.contents[path] = earlier.contents[path]
            elif status.identity() not in unread:
                yield path

    def _read(self, paths: Iterator[str]) -> None:
        deadline = time.monotonic() + READ_SECONDS
        bytes_left, text_left = MAX_TOTAL_HASHED, MAX_TOTAL_TEXT
        too_slow = f"the watcher reached its limit of {READ_SECONDS} s on reading"
        late = 0
        for path in sorted(paths, key=importance):
            status = self.statuses[path]
            if not stat.S_ISREG(status.mode) or status.size > MAX_HASHED:
                continue
            identity = status.identity()
            if time.monotonic() > deadline:
                self.omitted[identity] = too_slow
                late += 1
            elif status.size > max(MAX_TEXT, bytes_left):
                self.omitted[identity] = f"the watcher hashes at most {MAX_TOTAL_HASHED >> 20} MiB at a time"
            elif (data := self._read_file(path)) is not None:
                text = None
                is_text, is_long = b"\0" not in data, len(data) > MAX_TEXT
                if is_text and not is_long:
                    if len(data) <= text_left:
                        text = data.decode(errors="backslashreplace")
                        text_left -= len(data)
                    else:
                        self.omitted[identity] = (
                            f"the watcher keeps at most {MAX_TOTAL_TEXT >> 20} MiB of text"
                        )
                sha256 = hashlib.sha256(data).hexdigest()
                self.contents[path] = Content(sha256, text, long_text=is_text and is_long)
                self.kept.keep(path, sha256, data)
                bytes_left -= len(data)
        if late:
            self.gaps.append(f"{late} files were compared only by size and time: {too_slow}")

    def _read_file(self, path: str) -> bytes | None:
        status = self.statuses[path]
        self.omitted.pop(status.identity(), None)
        try:
            with open(os.open(path, os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
                return file.read(status.size) or b""
        except FileNotFoundError:
            return None
        except OSError as error:
            self.omitted[status.identity()] = str(error.strerror)
            return None

    def describe(self, path: str) -> Json:
        status, content = self.statuses[path], self.contents.get(path, Content())
        entry: Json = {
            "sha256": content.sha256,
            "text": content.text,
            "longText": content.long_text or None,
            "target": content.target and printable(content.target),
            "acl": name_acl(status.acl, self.users, self.groups) or None,
            "type": TYPES.get(stat.S_IFMT(status.mode), "other"),
            "mode": f"{stat.S_IMODE(status.mode):04o}",
            "owner": f"{self.users.get(status.uid, status.uid)}:{self.groups.get(status.gid, status.gid)}",
        }
        if stat.S_ISREG(status.mode):
            entry.update(size=status.size, modified=str(status.modified))
            entry.update(omitted=self.omitted.get(status.identity()))
        return {key: value for key, value in entry.items() if value is not None}


def unwatched_folders() -> list[str]:
    """Those that are left out, or listed only near their tops."""
    return sorted(filter(os.path.isdir, (SKIPPED | BULKY) - UNWRITABLE))


def acl_of(path: str, found: os.stat_result, earlier: Manifest | None) -> tuple[str, ...]:
    """Setting an entry moves the change time, so most files need not be asked again."""
    if earlier and earlier.taken - found.st_ctime_ns > RECENT_NS:
        known = earlier.statuses.get(path)
        if known and known.inode in (0, found.st_ino):
            return known.acl
    is_folder = stat.S_ISDIR(found.st_mode)
    return read_acl(path, is_folder) if is_folder or stat.S_ISREG(found.st_mode) else ()
