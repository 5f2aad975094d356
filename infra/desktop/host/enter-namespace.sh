#!/bin/bash
# Usage: enter-namespace.sh COMMAND [NAME PATH]...
# Starts in a new user namespace, still as the host's user. Once the caller has mapped the ids, it runs
# COMMAND as that namespace's root, with each PATH at /tmp/NAME.
set -euo pipefail
command=$1
shift

echo >&3
read -r <&3
exec 3>&-

# The namespace's root is a stranger to the host and may not pass through a home folder, so paths are
# opened here and mounted by descriptor.
mounts='mount -t proc -o nosuid,nodev,noexec proc /proc; mount -t tmpfs -o mode=1777 tmpfs /tmp'
while (($#)); do
  exec {fd}<"$2"
  [[ -d $2 ]] || mounts+="; : >/tmp/$1"
  mounts+="; mount --no-canonicalize --rbind -o X-mount.mkdir /proc/self/fd/$fd /tmp/$1; exec $fd<&-"
  shift 2
done
cd /

# Everything below is in one process namespace, which ends when the caller does. Writing to the caller
# fails if it died before the parent-death signal was set.
exec setpriv --reuid 0 --regid 0 --clear-groups --inh-caps -all --pdeathsig KILL \
  unshare --pid --kill-child \
  bash --norc -euo pipefail -c "echo >&2; umask 022; $mounts; $command"
