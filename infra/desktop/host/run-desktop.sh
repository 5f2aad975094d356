#!/bin/bash
# Starts one desktop. /tmp holds the image, the session's files, runc and the desktop's own folder.
set -euo pipefail

mkdir /tmp/bundle /tmp/bundle/{rootfs,session} /tmp/desktop/layers /tmp/desktop/layers/{upper,work}
cd /tmp/bundle
cp /tmp/desktop/config.json .
# A mount of the original would show its path on the host to the guest.
cp -r /tmp/session/. session
# Unless it is volatile, unmounting an overlay flushes the whole of the host's disk.
mount -t overlay overlay rootfs \
  -o userxattr,volatile,lowerdir=/tmp/image,upperdir=/tmp/desktop/layers/upper,workdir=/tmp/desktop/layers/work

# The guest inherits a listening socket as descriptor 3, and never sees its path. A socket can be asked
# about the network in which it was made, so it is made in an empty one.
# shellcheck disable=SC2016
exec unshare --net perl -MSocket -e '
  $^F = 3;
  my $path = "/tmp/desktop/guest.sock";
  socket(my $listener, AF_UNIX, SOCK_STREAM, 0) or die "socket: $!";
  bind($listener, pack_sockaddr_un($path)) && listen($listener, 128) or die "listen: $!";
  chmod 0666, $path;
  fileno($listener) == 3 or die "descriptor 3 is taken";
  exec @ARGV or die "exec: $!";
' /tmp/runc --root /tmp/bundle/state --rootless=true run --pid-file /tmp/desktop/guest.pid --preserve-fds 1 desktop
