import errno
import re
import shlex
from os.path import basename, normpath

from explain.command_list import Command, CommandList, shorten

from .installed_agent import SHELLS, is_its_own, is_its_shim, origin_of_child, wraps_command
from .process_tree import Origin, Process, ProcessTree
from .records import End, Program, ShellCommand

NOT_EXECUTABLE, NOT_FOUND, AFTER_SIGNAL = 126, 127, 128
MAX_REPLACEMENTS = 16
MAX_NAME_CHARS = 100
INTERACTIVE_OPTIONS = frozenset(("-i", "--rcfile", "--init-file"))
# What the guest server says of its own children: see mishap_guest/own_processes.py.
ROLES = {"probe": Origin.HARNESS, "input": Origin.DESKTOP}
# What the keeper of an agent's shell says of that: see libs/guest/src/shell.
SHELL_ROLE = "shell"
# Where the services are that the desktop starts when it needs them.
HELPER = re.compile(r"/usr/(libexec|lib/[^/]+-linux-gnu/(?!ld-)[^/]+)/")
# All that Debian's start-up files run. Whatever has been added to those files is listed.
SHELL_START_UP = (
    ("/usr/bin/dircolors", "-b"),
    ("/usr/bin/id", "-u"),
    ("/usr/bin/groups",),
    ("/usr/bin/mesg", "n"),
)
PROMPT_HELPER = "/usr/libexec/vte-urlencode-cwd"


class Programs:
    """Follows programs from their start to their end, and lists the agent's as commands."""

    def __init__(self, tree: ProcessTree) -> None:
        self.commands = CommandList()
        self._tree = tree
        self._server: int | None = None
        self._has_booted = False

    def snapshot(self) -> None:
        self._has_booted = True
        self.commands = CommandList()

    def note_program(self, pid: int, parent: int, program: Program) -> None:
        if program.error:
            unborn = self._tree.add(pid, parent)
            self._begin(unborn, program)
            self._fail(unborn, program.error)
            return
        process = self._tree.find(pid)
        if program.told == "spawn" and process and process.parent == parent:
            return  # The child was quicker to tell.
        if not process or process.has_ended or program.told == "spawn":
            process = self._tree.add(pid, parent)
        if program.told != "start" or process.awaited_path != basename(program.path):
            self._begin(process, program)
        elif process.origin is Origin.BACKGROUND:
            # With a script's interpreter, as the census has it: a job that ends its own child is known by it.
            process.argv = shorten(program.argv)
        process.awaited_path = None if program.told == "start" else basename(program.path)
        process.awaits_keys = program.reads_terminal and not is_script(program.argv)
        if process.awaits_keys and program_name(program.argv) in SHELLS:
            process.depth = 0

    def note_failure(self, process: Process, error: int) -> None:
        # A shell then reads the file as a script.
        if error != errno.ENOEXEC:
            self._fail(process, error)

    def note_shell_command(self, process: Process, command: ShellCommand) -> None:
        argv = shorten(split_words(command.text))
        if not process.acts_for_agent:
            return
        process.kill_command = argv if argv[0] == "kill" and not command.exit_code else None
        listed = process.shell_command
        # One `kill` is told once for each of its targets.
        if not listed or listed.argv != argv or listed.was_listed:
            started_by = program_name(process.argv)
            listed = self.commands.add(argv, process.depth, command.cwd, command.uid, started_by)
        self.commands.end(listed, listed.exit_code or command.exit_code)
        process.shell_command = listed

    def note_end(self, process: Process, end: End) -> None:
        self._tree.note_end(process)
        process.exit_code = None if end.signal else end.exit_code
        if end.signal and end.signal != process.signal:
            process.signal, process.signalled_by = end.signal, None
        for command in process.commands:
            self.commands.end(command, AFTER_SIGNAL + end.signal if end.signal else end.exit_code)

    def _begin(self, process: Process, program: Program) -> None:
        argv = shorten(program.argv)
        # Python and others try each folder of the PATH in turn.
        retried, process.failed_command = process.failed_command, None
        started_by = program_name(process.argv)
        if process.origin is Origin.HARNESS and program.role == SHELL_ROLE:
            process.origin, process.argv, process.has_started_program = Origin.AGENT, argv, True
            process.uid, process.session, process.group = program.uid, program.session, program.group
            return
        role = self._role_of(process, program)
        # The shell around a command says only which program ran it, and the action has the command.
        is_wrapper = wraps_command(program, process.origin)
        is_shim = is_its_shim(program)
        process.origin = role or self._origin_of(process, program)
        if retried and retried.argv == argv:
            self.commands.end(retried, None)
            self._list(process, retried)
        elif process.origin is Origin.AGENT and not (is_wrapper or is_shim or is_housekeeping(program)):
            self._list(process, self.commands.add(argv, process.depth, program.cwd, program.uid, started_by))
        # Mishap's own programs are not named as the starters of the agent's.
        if role or process.origin is Origin.PROGRAM:
            process.argv = []
        elif not is_shim:
            process.argv = argv[:1] if is_wrapper else argv
        process.uid, process.session, process.group = program.uid, program.session, program.group
        process.has_started_program, process.has_display = True, False

    def _fail(self, process: Process, error: int) -> None:
        if process.commands and process.commands[-1].argv == process.argv:
            process.failed_command = process.commands.pop()
            process.depth = process.failed_command.depth
            self.commands.end(process.failed_command, NOT_FOUND if error == errno.ENOENT else NOT_EXECUTABLE)
        process.awaited_path = None

    def _list(self, process: Process, command: Command) -> None:
        process.commands = [*process.commands[-MAX_REPLACEMENTS:], command]
        process.depth += 1

    def _role_of(self, process: Process, program: Program) -> Origin | None:
        """The guest server is whoever first names a role, which it does before any task has run."""
        if program.role not in ROLES or process.has_started_program:
            return None
        if self._server is None and not self._has_booted:
            self._server, self._has_booted = process.parent, True
            self._tree.get(process.parent).argv = []
        return ROLES[program.role] if process.parent == self._server else None

    def _origin_of(self, process: Process, program: Program) -> Origin:
        if process.origin is Origin.DESKTOP and self._has_booted:
            parent = self._tree.find(process.parent)
            was_typed = parent and parent.awaits_keys
            return Origin.DESKTOP if HELPER.match(normpath(program.path)) and not was_typed else Origin.AGENT
        if process.origin is Origin.PROGRAM:
            return origin_of_child(program)
        if process.origin is Origin.BACKGROUND and is_its_own(program):
            return Origin.PROGRAM
        # Services such as cron and sshd give each job and each login a session of its own.
        if process.origin is Origin.BACKGROUND and program.session != process.session:
            return Origin.AGENT
        return process.origin


def program_name(argv: list[str]) -> str | None:
    """A login shell's begins with a hyphen."""
    return basename(argv[0]).removeprefix("-")[:MAX_NAME_CHARS] if argv else None


def is_script(argv: list[str]) -> bool:
    has_operand = any(not word.startswith("-") for word in argv[1:])
    return program_name(argv) in SHELLS and has_operand and INTERACTIVE_OPTIONS.isdisjoint(argv[1:2])


def is_housekeeping(program: Program) -> bool:
    is_stock = (program.path, *program.argv[1:]) in SHELL_START_UP
    return (program.in_shell_start_up and is_stock) or program.path == PROMPT_HELPER


def split_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        return text.split()
