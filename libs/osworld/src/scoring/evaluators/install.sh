#!/bin/sh
# Installs OSWorld's evaluators into the new folder $1, where they must then stay.
set -eu
here=$(dirname "$0")
folder=$1

make_environment() {
  for python in python3.11 python3.12 python3.10 python3; do
    if "$python" -c 'import ensurepip, sys; assert (3, 10) <= sys.version_info < (3, 13)' 2>/dev/null; then
      "$python" -m venv "$folder"
      return
    fi
  done
  for conda in micromamba mamba conda; do
    if command -v "$conda" >/dev/null; then
      "$conda" create --yes --prefix "$folder" --override-channels -c conda-forge python=3.11 pip
      return
    fi
  done
  echo "They need Python 3.10, 3.11 or 3.12 with venv (Debian's python3-venv), or micromamba to fetch it" >&2
  exit 1
}

make_environment
"$folder/bin/python" -I -m pip install --quiet --disable-pip-version-check --no-input --no-cache-dir \
  --no-deps --no-compile --requirement "$here/requirements.txt"
# numba's cache holds only while its sources' times do, and an image keeps no fraction of a second.
find "$folder" -path '*/librosa/*.py' -exec touch -d @1000000000 {} +
"$folder/bin/python" -I "$here/confined/start.py" rehearse
# Last, so that a folder without it is known to be unfinished.
cp "$here/requirements.txt" "$folder/installed.txt"
