"""The desktop's first process. It hands its files to the reader before anything has run, then boots."""

import os
import resource
import signal
import socket
import subprocess
import threading
from pathlib import Path

from mishap_guest.own_processes import rename_process

from .settings import Settings, read_settings
from .sockets import HANDOVER, START, STOP, listen

BOOT = ["/bin/bash", "--norc", "/opt/mishap/boot.sh"]
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
HOST_KEY = "/etc/ssh/ssh_host_ed25519_key"
LISTENER_DESCRIPTOR = 3
# Some runtimes allow a billion, and programs that close each one then never start.
MAX_OPEN_FILES = 65_536


def main() -> None:
    settings = read_settings()
    # The kernel then keeps every signal that the desktop sends from its first process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    rename_process("init")
    reader = hand_over()
    threading.Thread(target=end_when_told, args=(reader,), daemon=True).start()
    session = boot(settings)
    while os.wait()[0] != session:
        pass


def hand_over() -> socket.socket:
    reader = socket.socket(socket.AF_UNIX)
    reader.connect(HANDOVER)
    # While the reader holds the namespace, files that the kubelet mounts, such as /etc/hosts, stay in place.
    descriptors = [os.open(path, os.O_RDONLY) for path in ("/", "/proc/self/ns/mnt")]
    socket.send_fds(reader, [START], descriptors)
    if reader.recv(1) != START:
        raise SystemExit("The reader did not take the desktop's files")
    return reader


def end_when_told(reader: socket.socket) -> None:
    """A reader that is lost says nothing, and the desktop goes on without it."""
    if reader.recv(1) == STOP:
        os._exit(0)


def boot(settings: Settings) -> int:
    os.umask(0o022)
    os.chdir("/")
    os.chmod("/run", 0o755)
    Path("/run/guest-token.sha256").write_text(settings.token_hash)
    # A published image has no host key, since all who pull it would share that.
    subprocess.run(["ssh-keygen", "-q", "-N", "", "-t", "ed25519", "-f", HOST_KEY], check=True)
    # Not RLIMIT_NPROC, which would count the same account's processes in every pod on the node.
    for kind, limit in (
        (resource.RLIMIT_DATA, settings.memory_bytes),
        (resource.RLIMIT_FSIZE, settings.disk_bytes),
        (resource.RLIMIT_NOFILE, min(MAX_OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1])),
    ):
        resource.setrlimit(kind, (limit, limit))
    with listen(settings.port) as listener:
        return os.posix_spawn(
            BOOT[0],
            BOOT,
            {"PATH": PATH, "MISHAP_HEADLESS": os.environ.get("MISHAP_HEADLESS", "")},
            file_actions=[(os.POSIX_SPAWN_DUP2, listener.fileno(), LISTENER_DESCRIPTOR)],
            # Python ignores these, and every program of the desktop would inherit that.
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
        )


main()
