#!/bin/bash
# Prints a tar file of bytecode, made by the Python that will run it: reader.zip, and the guest server's cache.
set -euo pipefail

mount -t tmpfs tmpfs /tmp/image/mnt
cd /tmp/image/mnt
cp -r /tmp/session/{explain,layer_reader,process_survey,mishap_guest} .
chroot /tmp/image env --chdir=/mnt python3 -B -c '
import compileall, py_compile, zipfile
with zipfile.PyZipFile("reader.zip", "w") as archive:
    for package in ("explain", "layer_reader", "process_survey"):
        archive.writepy(package)
# Each desktop copies the sources, which gives them new times.
compileall.compile_dir("mishap_guest", invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH, quiet=1)' >&2
tar --create reader.zip mishap_guest/__pycache__
