"""A seccomp filter, under which there is no new socket, no new process, and no signal to another."""

import ctypes
import errno
import fcntl
import os
import struct
import termios
from collections.abc import Iterable
from pathlib import Path

from .kernel import call

# A machine's column in the table, its audit number, and its number for seccomp.
MACHINES = {"x86_64": (0, 0xC000003E, 317), "aarch64": (1, 0xC00000B7, 277)}
SET_FILTER, ON_ALL_THREADS = 1, 1
LOAD, AND, JUMP_IF_EQUAL, GIVE = 0x20, 0x54, 0x15, 0x06
NUMBER, ARCHITECTURE, ARGUMENTS = 0, 4, 16
ALLOW, PRETEND = 0x7FFF0000, 0x00050000
# The C library tries an older call after this one.
UNKNOWN = PRETEND | errno.ENOSYS
FORBID = PRETEND | errno.EPERM
CLONE_THREAD, FIOCLEX, FIONCLEX, WHOLE = 0x10000, 0x5451, 0x5450, 0xFFFFFFFF

# Landlock's first versions let a file that is opened for reading be emptied.
OPENINGS = (os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC)
# Which argument, which of its bits, and the values that they may have.
CHECKS: dict[str, tuple[int, int, Iterable[int]]] = {
    "open": (1, os.O_ACCMODE | os.O_TRUNC, OPENINGS),
    "openat": (2, os.O_ACCMODE | os.O_TRUNC, OPENINGS),
    # The runner could not remove a folder that is closed to its owner.
    "mkdir": (1, 0o700, [0o700]),
    "mkdirat": (2, 0o700, [0o700]),
    "clone": (0, CLONE_THREAD, [CLONE_THREAD]),
    # Flags and locks. Other commands can aim a signal at another process.
    "fcntl": (1, WHOLE, [*range(fcntl.F_SETOWN), fcntl.F_DUPFD_CLOEXEC]),
    "ioctl": (1, WHOLE, [termios.TCGETS, termios.FIONBIO, termios.FIONREAD, FIOCLEX, FIONCLEX]),
    "prlimit64": (0, WHOLE, [0]),
}

# Its code, how many to skip if true and if false, and its operand.
Instruction = tuple[int, int, int, int]


def restrict_calls() -> None:
    machine = os.uname().machine
    if machine not in MACHINES:
        raise OSError(f"there is no list of system calls for {machine}")
    column, architecture, seccomp = MACHINES[machine]
    program = [(LOAD, 0, 0, ARCHITECTURE), (JUMP_IF_EQUAL, 1, 0, architecture), give(UNKNOWN)]
    program.append((LOAD, 0, 0, NUMBER))
    for line in Path(__file__).with_name("system-calls.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            treatment, name, *numbers = line.split()
            if numbers[column] != "-":
                answer = answer_to(treatment, name)
                program += [(JUMP_IF_EQUAL, 0, len(answer), int(numbers[column])), *answer]
    program.append(give(UNKNOWN))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    header = struct.pack("HP", len(program), ctypes.addressof(code))
    if call("syscall", seccomp, SET_FILTER, ON_ALL_THREADS, header):
        raise OSError("a thread could not be filtered")


def answer_to(treatment: str, name: str) -> list[Instruction]:
    if treatment != "check":
        return [give({"allow": ALLOW, "ignore": PRETEND}[treatment])]
    argument, bits, values = CHECKS[name]
    tests = [step for value in values for step in ((JUMP_IF_EQUAL, 0, 1, value), give(ALLOW))]
    return [(LOAD, 0, 0, ARGUMENTS + 8 * argument), (AND, 0, 0, bits), *tests, give(FORBID)]


def give(answer: int) -> Instruction:
    return (GIVE, 0, 0, answer)
