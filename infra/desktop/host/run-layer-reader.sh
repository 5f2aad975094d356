#!/bin/bash
# Starts the layer reader in a read-only view of the image, so its Python and its tools are ones that no guest
# has written to, and no link that a guest plants can lead to the host.
set -euo pipefail

mount --bind -o ro,X-mount.mkdir /tmp/image /tmp/root
cd /tmp/root
mount -t tmpfs -o mode=755 tmpfs mnt
mount -t tmpfs -o mode=755 tmpfs dev
mount -t tmpfs -o size=192m,nosuid,noexec tmpfs tmp
: >dev/null
: >dev/urandom
mount --bind /dev/null dev/null
mount --bind /dev/urandom dev/urandom
mount --bind /proc proc
cp /tmp/reader mnt/reader.zip
mount --bind -o ro,X-mount.mkdir /tmp/image mnt/layers/lower
mount --bind -o ro,X-mount.mkdir /tmp/desktop/layers/upper mnt/layers/upper
PYTHONPATH=/mnt/reader.zip exec chroot . python3 -B -c '
from layer_reader.read_sandbox import read_sandbox
read_sandbox("/mnt/layers")'
