# shellcheck shell=sh
# Runs in the guest as root, with the folder of an archive's pieces, where to unpack it, and how deep it lies.
set -eu
umask 022
mkdir "$2"
# Each piece goes once it is read, so that the disk never holds the program twice.
for piece in "$1"/*; do
  cat "$piece"
  rm "$piece"
done | tar --extract --directory "$2" --strip-components "$3" --no-same-owner --no-same-permissions
rmdir "$1"
# The runner's umask may be strict.
chmod -R a+rX "$2"
