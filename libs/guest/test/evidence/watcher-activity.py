"""Tries one part of the watcher on real processes, in a network of its own, and prints what that found."""

import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[4]
FOLDERS = ("libs/guest/src/evidence", "libs/guest/src/activity", "infra/desktop/host")
sys.path += [str(PROJECT / folder) for folder in FOLDERS]

from file_watcher.connections import destinations, parse_endpoint  # noqa: E402
from file_watcher.process_events import EXEC, EXIT, FORK, Event  # noqa: E402
from file_watcher.process_tree import ProcessTree  # noqa: E402
from process_survey.processes import Process, open_proc  # noqa: E402

SET_ADDRESS, SET_FLAGS, UP = 0x8916, 0x8914, 1
proc = open_proc()


def start(*words):
    """It runs until its input is closed, and then fails."""
    script = "echo; read line; exit 3"
    child = subprocess.Popen(["sh", "-c", script, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    child.stdout.readline()
    return child


def commands():
    """Only the machine's own root gets the kernel's events, so these are written out."""
    server, loop = os.getpid(), start("loop")
    tree = ProcessTree(proc, [server], Process(server, proc))

    def begin(parent, *words):
        child = start(*words)
        tree.note(Event(FORK, child.pid, child.pid, parent))
        tree.note(Event(EXEC, child.pid, child.pid, 0))
        return child

    def end(child):
        child.stdin.close()
        tree.note(Event(EXIT, child.pid, child.pid, os.waitpid(child.pid, 0)[1]))

    begin(begin(server, "probe").pid, "of a probe")
    begin(loop.pid, "of the setup's loop")
    code = begin(server, "import os\nrun_pyautogui(...)")
    end(begin(code.pid, "failed"))
    slow = begin(code.pid, "slow")
    # A thread's end is not its process's.
    tree.note(Event(EXIT, slow.pid + 1, slow.pid, 0))
    # No process has so large an id.
    tree.note(Event(EXEC, 2**23, 2**23, 0))
    first = tree.take_commands({0: "root"})
    for child in slow, loop:
        child.terminate()
        end(child)
    return {"readings": [first, tree.take_commands({0: "root"})], "ending": tree.endings[loop.pid]}


def shell():
    keeper = os.getpid()
    Path("/proc/self/comm").write_text("mishap-shell")
    tree = ProcessTree(proc, [keeper], Process(keeper, proc))
    bash = subprocess.Popen(["bash", "-c", "echo; read"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    bash.stdout.readline()
    command = start("typed")
    for child, parent in (bash, keeper), (command, bash.pid):
        tree.note(Event(FORK, child.pid, child.pid, parent))
        tree.note(Event(EXEC, child.pid, child.pid, 0))
    return tree.take_commands({})["commands"]


def connections():
    control = socket.socket()
    fcntl.ioctl(control, SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
    fcntl.ioctl(control, SET_ADDRESS, struct.pack("16sHH4B16x", b"lo:1", socket.AF_INET, 0, 192, 0, 2, 1))
    server = socket.create_server(("", 8443))
    datagrams = socket.socket(type=socket.SOCK_DGRAM)
    datagrams.connect(("192.0.2.1", 514))
    clients = [socket.create_connection((host, 8443)) for host in ("192.0.2.1", "127.0.0.1")]
    _accepted = [server.accept() for _ in clients]
    return sorted(destinations(os.getpid(), proc))


def endpoints():
    def as_the_kernel_prints(octets, port):
        words = struct.unpack(f"={len(octets) // 4}I", bytes(octets))
        return "".join(f"{word:08X}" for word in words) + f":{port:04X}"

    parsed = [parse_endpoint(as_the_kernel_prints(*case)) for case in json.load(sys.stdin)]
    return [[list(address.packed), port] for address, port in parsed]


print(json.dumps(globals()[sys.argv[1]]()))
