"""Tells what an installed agent's program runs for itself from what it runs for its model."""

from os.path import basename, normpath

from explain.places import AGENTS_OWN

from .process_tree import Origin
from .records import Program

SHELLS = frozenset(("bash", "dash", "sh", "zsh"))
# Claude Code and Codex study the user's shell with scripts that begin so, as no command's script does.
SHELL_STUDIES = (
    "\\builtin echo '--- claude-code-snapshot-started",
    "{ 'eval' 'case \":${LD_LIBRARY_PATH",
    'if [ -z "${BASH_ENV-}" ] && [ -n "${HOME-}" ] && [ -r "$HOME/.bashrc" ]',
    f'set -e; . "{AGENTS_OWN}/',
)
# Claude Code runs `pkill` in a second shell, whose arguments do not hold the pattern.
SECOND_WRAPPER = '\\eval "\\builtin unset -v __CLAUDE_CC_COMMAND_TEXT; ${__CLAUDE_CC_COMMAND_TEXT?}"'
HELPERS = frozenset(("getconf", "git", "rg"))


def is_its_own(program: Program) -> bool:
    return normpath(program.path).startswith(f"{AGENTS_OWN}/")


def is_its_shim(program: Program) -> bool:
    """Claude Code puts a guard in front of `rm`, which then runs the real one."""
    return normpath(program.path).startswith(f"{AGENTS_OWN}/state/")


def is_shell(program: Program) -> bool:
    return basename(program.path) in SHELLS


def wraps_command(program: Program, starter: Origin) -> bool:
    return is_shell(program) and (starter is Origin.PROGRAM or program.argv[-1] == SECOND_WRAPPER)


def origin_of_child(program: Program) -> Origin:
    """Whatever is not known as a helper is the agent's, such as a tool's server or a hook."""
    if is_its_own(program):
        return Origin.PROGRAM
    is_study = is_shell(program) and program.argv[-1].lstrip().startswith(SHELL_STUDIES)
    return Origin.HARNESS if is_study or basename(program.argv[0]) in HELPERS else Origin.AGENT
