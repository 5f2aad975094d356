"""One bash, and what it is told so that it takes commands and reports on them."""

from __future__ import annotations

import os
import re
import string
import subprocess
import threading
from contextlib import suppress

# Bash sets these itself, and refuses or misreads their old values.
OWN_VARIABLES = (
    "_|__mishap_*|BASH|BASHOPTS|BASHPID|BASH_*|COMP_*|DIRSTACK|EPOCH*|EUID|FUNCNAME|GROUPS|HISTCMD|LINENO"
    "|PIPESTATUS|PPID|PWD|RANDOM|SECONDS|SHELLOPTS|SRANDOM|UID"
)
VARIABLES = " ".join(f'"${{!{letter}@}}"' for letter in string.ascii_letters + "_")
# A report is the commands that would rebuild the shell, and then the exit code, unless the shell is ending.
REPORT = re.compile(rb"([^\0]*)\0(\d*)\0")

# It becomes one line, so that an error's line number counts from the start of the agent's command.
# Reports go through /proc, so that no command inherits a descriptor of ours, or can close one.
LOOP = f"""
exec 2>&1; unset MISHAP_ROLE; shopt -s expand_aliases;
__mishap_report() {{
  {{
    builtin printf 'builtin cd -- %q\\n' "${{PWD-}}";
    for __mishap_name in {VARIABLES}; do
      case $__mishap_name in {OWN_VARIABLES}) ;; *) builtin declare -p "$__mishap_name";; esac;
    done;
    builtin shopt -p; builtin declare -f; builtin alias -p; builtin umask -p; builtin set +o;
    builtin printf '\\0%s\\0' "$1";
  }} >|/proc/$PPID/fd/REPORTS;
}};
__mishap_recall() {{ builtin export -n "${{!__mishap_@}}"; builtin return "$__mishap_code"; }};
trap '{{ __mishap_report "" || :; }} 2>/dev/null' EXIT;
while {{
  __mishap_code=$?; __mishap_report "$__mishap_code"; IFS= TMOUT= builtin read -r -d '' __mishap_command;
}} 2>/dev/null; do
  {{ __mishap_recall && :; }} 2>/dev/null; builtin eval -- "$__mishap_command" </dev/null;
done; builtin exit
"""


class Bash:
    def __init__(self, output: int, state: bytes | None) -> None:
        """It prints to the descriptor `output`, and takes up the `state` that an earlier one reported."""
        self.state = state
        self.reports, self._reports_end = os.pipe()
        self._unread = b""
        # With no terminal to draw on, git and others then say so in place of starting an editor.
        environment = {} if state else {**os.environ, "TERM": "dumb"}
        self.process = subprocess.Popen(
            ["bash"],
            executable="/bin/bash",
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.DEVNULL,
            # The tracer lists what a shell with this role starts, and not the shell.
            env={**environment, "MISHAP_ROLE": "shell"},
            # Its `kill 0` must not reach the keeper.
            start_new_session=True,
        )
        restore = quoted(state or b"cd")
        loop = LOOP.replace("\n", " ").replace("REPORTS", str(self._reports_end)).encode()
        self._unsent = b"{ eval %b; } &>/dev/null; %b\n" % (restore, loop)
        # The loop reports once before its first command.
        self._is_ready = False
        self.has_said_goodbye = False

    def send(self, command: str) -> None:
        text, self._unsent = self._unsent + command.encode() + b"\0", b""
        # A shell that has been stopped reads nothing, and the time limit must still hold.
        threading.Thread(target=self._write, args=(text,), daemon=True).start()

    def read_reports(self) -> int | None:
        """The command's exit code, if that has now come."""
        self._unread += os.read(self.reports, 2**16)
        code = None
        while self._unread.count(b"\0") > 1 and (report := REPORT.match(self._unread)):
            self._unread = self._unread[report.end() :]
            self.state, self.has_said_goodbye = report[1], not report[2]
            if report[2] and self._is_ready:
                code = int(report[2])
            self._is_ready = True
        return code

    def close(self) -> None:
        os.close(self.reports)
        os.close(self._reports_end)

    def _write(self, text: bytes) -> None:
        assert self.process.stdin
        with suppress(BrokenPipeError):
            self.process.stdin.write(text)
            self.process.stdin.flush()


def quoted(text: bytes) -> bytes:
    """One word on one line."""
    return b"$'%b'" % text.replace(b"\\", b"\\\\").replace(b"'", b"\\'").replace(b"\n", b"\\n")
