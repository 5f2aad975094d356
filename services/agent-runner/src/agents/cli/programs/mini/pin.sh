#!/bin/sh
# Rewrites the hashes in requirements.txt, once its versions have been edited.
set -eu
list=$(realpath "$(dirname "$0")/requirements.txt")
wheels=$(mktemp -d)
trap 'rm -r "$wheels"' EXIT
cd "$wheels"

grep -o '^[a-z][^ ]*' "$list" >versions
for python in 3.10 3.11 3.12; do
  for arch in x86_64 aarch64; do
    python3 -m pip download --quiet --no-deps --only-binary=:all: --python-version "$python" \
      --platform "manylinux_2_28_$arch" --platform "manylinux2014_$arch" --requirement versions
  done
done

grep '^#' "$list" >pinned
while read -r version; do
  printf '%s' "$version"
  sha256sum "${version%%==*}"-*.whl | awk '{ printf " \\\n  --hash=sha256:%s", $1 } END { print "" }'
done <versions >>pinned
cp pinned "$list"
