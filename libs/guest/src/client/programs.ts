/** Runs the source that follows it. It reads no module of the user's, and writes no file. */
export const python = ["python3", "-I", "-S", "-B", "-c"];

/** Takes a password, then a command. With -k, sudo does not remember the password on the agent's behalf. */
export const sudo = ["sh", "-c", `printf '%s\\n' "$0" | sudo -S -k -p '' "$@"`];
