#!/bin/bash
# Runs inside the larger image, after customize.sh. It only points at the session's files, so that
# changing a setting costs no rebuild.
set -euo pipefail

link_setting() {
  mkdir -p "$(dirname "$2")"
  ln -s "/opt/mishap/apps/$1" "$2"
}

link_setting session.sh /etc/mishap/session.sh
link_setting mimeapps.list /etc/xdg/mimeapps.list
link_setting chromium-flags.sh /etc/chromium.d/mishap
link_setting chromium-policies.json /etc/chromium/policies/managed/mishap.json
link_setting thunderbird-policies.json /etc/thunderbird/policies/policies.json
link_setting libreoffice.xcd /usr/lib/libreoffice/share/registry/mishap.xcd
rm /etc/gimp/2.0/gimprc
link_setting gimprc /etc/gimp/2.0/gimprc

ln -s chromium /usr/bin/google-chrome
ln -s chromium /usr/bin/google-chrome-stable
ln -s chromium /usr/lib/chromium/chrome
# Scorers install wheels that they bring along.
rm /usr/lib/python3.11/EXTERNALLY-MANAGED

ln -s /usr/lib/notification-daemon/notification-daemon /usr/local/bin/dunst
