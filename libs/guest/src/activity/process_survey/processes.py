"""The guest's processes, from /proc."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress

TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
KERNEL_THREAD_FLAG, NO_EXEC_FLAG = 0x200000, 0x40
STAT_BYTES = 1024
PSEUDO_TERMINAL_MAJOR = 136
TCP_LISTENING = "0A"
SHELLS = {"bash", "sh", "dash", "zsh", "fish"}
SHELL_KEEPER = "mishap-shell"
TIMERS = {"sleep", "timeout"}
# These leave whatever started them, and then only serve others. Linux cuts a name at 15 bytes.
DAEMONS = {"atd", "cron", "sshd", "ssh-agent"}
# So do these, but they come and go unasked.
HELPERS = {
    *("dbus-daemon", "dbus-launch", "gpg-agent", "pulseaudio", "systemd-timedat"),
    *("xclip", "xsel", "chrome_crashpad", "crashhelper", "file-watcher"),
}


class Process:
    def __init__(self, process_id: int, proc: int) -> None:
        """`proc` is a descriptor of the guest's /proc. Raises `IndexError` if the process has gone."""
        self.id = process_id
        self._proc = proc
        head, _, tail = self.read("stat", STAT_BYTES).rpartition(")")
        fields = tail.split()
        self.name = head.partition("(")[2]
        self.state = fields[0]
        self.parent, self.group, _, self.terminal, foreground_group = map(int, fields[1:6])
        self.in_foreground = (
            os.major(self.terminal) == PSEUDO_TERMINAL_MAJOR and self.group == foreground_group
        )
        self.is_kernel_thread = bool(int(fields[6]) & KERNEL_THREAD_FLAG)
        self.is_bare_fork = bool(int(fields[6]) & NO_EXEC_FLAG)
        self.threads = int(fields[17])
        # Seconds since the machine started.
        self.started = int(fields[19]) / TICKS_PER_SECOND

    def read(self, name: str, limit: int = -1) -> str:
        """Empty if the process has ended, or keeps that file from us."""
        try:
            with open(os.open(f"{self.id}/{name}", os.O_RDONLY, dir_fd=self._proc), "rb", 0) as file:
                return file.read(limit).decode(errors="replace")
        except OSError:
            return ""

    def arguments(self, limit: int = -1) -> list[str]:
        return self.read("cmdline", limit).rstrip("\0").split("\0")

    def user_id(self) -> int | None:
        ids = self.read("status").partition("\nUid:")[2].split(maxsplit=1)
        return int(ids[0]) if ids else None

    def sockets(self) -> set[str]:
        """Their inodes, as /proc/net gives them."""
        links = []
        with suppress(OSError):
            for name in os.listdir(f"/proc/{self.id}/fd"):
                with suppress(FileNotFoundError):
                    links.append(os.readlink(f"/proc/{self.id}/fd/{name}"))
        return {link[len("socket:[") : -1] for link in links if link.startswith("socket:[")}

    def has_ended(self) -> bool:
        return self.state in "ZX" and self.threads == 1

    def is_stopped(self) -> bool:
        return self.state in "Tt"

    def activity(self) -> str:
        """It is `working`, `sleeping` for a set time, or `waiting` until something happens."""
        if self.state in "RD":
            return "working"
        return "sleeping" if self.name in TIMERS or "nanosleep" in self.read("wchan") else "waiting"

    def is_private(self) -> bool:
        """Another user's, which does not show what it waits for."""
        return not os.access(f"/proc/{self.id}/fd", os.R_OK, effective_ids=True)

    def is_graphical(self) -> bool:
        libraries = self.read("maps")
        return "/libX11.so" in libraries or "/libxcb.so" in libraries

    def is_listening(self) -> bool:
        rows = [line.split() for line in (self.read("net/tcp") + self.read("net/tcp6")).splitlines()]
        return not self.sockets().isdisjoint(row[9] for row in rows if row[3] == TCP_LISTENING)

    def is_service(self, server: Process) -> bool:
        """systemd starts these as it sees fit. The guest's server is one too, with all that it runs."""
        group = self.read("cgroup")
        unit = group.strip().rpartition("/")[2]
        return unit.endswith(".service") and not unit.startswith("run-") and group != server.read("cgroup")

    def is_bare_shell(self) -> bool:
        """It was given no script."""
        return self.name in SHELLS and all(word.startswith("-") for word in self.arguments()[1:])

    def is_interactive_shell(self) -> bool:
        return self.in_foreground and self.is_bare_shell()

    def is_agents_shell(self) -> bool:
        """The bash that runs `shell` actions. Its forks are the agent's jobs."""
        with suppress(IndexError):
            return self.name == "bash" and Process(self.parent, self._proc).name == SHELL_KEEPER
        return False

    def adopts_orphans(self) -> bool:
        return self.id == 1 or self.name == "systemd"

    def ancestors(self, processes: dict[int, Process]) -> Iterator[Process]:
        """Without those that adopt orphans."""
        process = self
        while (parent := processes.get(process.parent)) and not parent.adopts_orphans():
            yield parent
            process = parent

    def thread_names(self) -> list[str]:
        with suppress(OSError):
            return [self.read(f"task/{task}/comm").strip() for task in os.listdir(f"/proc/{self.id}/task")]
        return []


def open_proc() -> int:
    return os.open("/proc", os.O_RDONLY)


def list_processes(proc: int) -> dict[int, Process]:
    processes: dict[int, Process] = {}
    # Twice, or a process that forks and ends meanwhile would hide its child.
    for _ in range(2):
        for process_id in {int(name) for name in os.listdir(proc) if name.isdigit()} - processes.keys():
            with suppress(IndexError):  # It has ended meanwhile.
                processes[process_id] = Process(process_id, proc)
    return {process.id: process for process in processes.values() if not process.has_ended()}
