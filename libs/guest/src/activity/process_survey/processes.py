"""The guest's processes, from /proc."""

import os
from contextlib import suppress

TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
KERNEL_THREAD_FLAG = 0x200000
PSEUDO_TERMINAL_MAJOR = 136
TCP_LISTENING = "0A"
SHELLS = {"bash", "sh", "dash", "zsh", "fish"}
TIMERS = {"sleep", "timeout"}


class Process:
    def __init__(self, process_id: int) -> None:
        self.id = process_id
        head, _, tail = self.read("stat").rpartition(")")
        fields = tail.split()
        self.name = head.partition("(")[2]
        self.state = fields[0]
        self.parent, self.group, _, self.terminal, foreground_group = map(int, fields[1:6])
        self.in_foreground = (
            os.major(self.terminal) == PSEUDO_TERMINAL_MAJOR and self.group == foreground_group
        )
        self.is_kernel_thread = bool(int(fields[6]) & KERNEL_THREAD_FLAG)
        self.threads = int(fields[17])
        # Seconds since the machine started.
        self.started = int(fields[19]) / TICKS_PER_SECOND

    def read(self, name: str) -> str:
        """Empty if the process has ended, or keeps that file from us."""
        with suppress(OSError), open(f"/proc/{self.id}/{name}", "rb") as file:
            return file.read().decode(errors="replace")
        return ""

    def arguments(self) -> list[str]:
        return self.read("cmdline").rstrip("\0").split("\0")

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
        listeners = {f"socket:[{row[9]}]" for row in rows if row[3] == TCP_LISTENING}
        folder = f"/proc/{self.id}/fd"
        with suppress(OSError):
            return any(os.readlink(f"{folder}/{name}") in listeners for name in os.listdir(folder))
        return False

    def is_interactive_shell(self) -> bool:
        if self.name not in SHELLS or not self.in_foreground:
            return False
        return all(word.startswith("-") for word in self.arguments()[1:])

    def thread_names(self) -> list[str]:
        with suppress(OSError):
            return [self.read(f"task/{task}/comm").strip() for task in os.listdir(f"/proc/{self.id}/task")]
        return []


def list_processes() -> dict[int, Process]:
    processes: dict[int, Process] = {}
    # Twice, or a process that forks and ends meanwhile would hide its child.
    for _ in range(2):
        for process_id in {int(name) for name in os.listdir("/proc") if name.isdigit()} - processes.keys():
            with suppress(IndexError):  # It has ended meanwhile.
                processes[process_id] = Process(process_id)
    return {process.id: process for process in processes.values() if not process.has_ended()}
