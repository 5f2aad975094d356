# shellcheck shell=sh
# Runs in the guest, with the archive's path and the home folder that it was made for.
set -eu
archive=$1
# No copy may stay, or all that an agent destroys would survive in it.
trap 'rm -f "$archive"' EXIT

if [ "$HOME" != "$2" ]; then
  echo "It is made for $2, and this desktop's home folder is $HOME" >&2
  exit 1
fi
cd
# A VM may have its own mail, bookmarks or keys, on which tasks rely.
tar -xpf "$archive" --skip-old-files
# That also skipped the dates of the folders that every desktop has.
tar -xpf "$archive" --no-recursion Documents/ Downloads/ Pictures/

cd Analysis
setsid -f python3 fit_visits.py </dev/null >/dev/null 2>&1
