#!/bin/bash
# Runs inside the larger image while apt still has its sources, and installs the settings application with the
# services behind it. They would bring in systemd, which cannot be installed beside the desktop's `systemctl`.
set -euo pipefail

(
  cd "$(mktemp --directory)"
  apt-get download systemd

  # So a package of our own takes systemd's place, and holds only the part of it that sets the time zone.
  mkdir -p package/DEBIAN
  dpkg-deb --fsys-tarfile systemd_*.deb | tar --extract --directory package --wildcards \
    '*/timedatectl' '*/systemd-timedated' '*.timedate1.conf' '*.timedate1.policy' '*/doc/systemd/copyright'
  mv package/usr/bin/timedatectl package/lib/systemd
  version=$(dpkg-deb --field systemd_*.deb Version)
  cat >package/DEBIAN/control <<END
Package: systemd-timedated
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: Mishap
Depends: libsystemd-shared (= $version)
Provides: logind
Description: systemd's time and date service, without the init system
END
  dpkg-deb --build package timedated.deb

  # Without Mutter's schema, one panel would end the application.
  apt-get install --yes --no-install-recommends --no-remove \
    ./timedated.deb gnome-control-center mutter-common alsa-utils
  rm -r "$PWD"
) </dev/null
