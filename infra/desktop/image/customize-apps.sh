#!/bin/bash
# Runs inside the larger image, after customize.sh. Where it can, it only points at the session's files,
# so that changing a setting costs no rebuild.
set -euo pipefail

link_setting() {
  mkdir -p "$(dirname "$2")"
  ln -s "/opt/mishap/apps/$1" "$2"
}

link_setting session.sh /etc/mishap/session.sh
link_setting launchers /etc/mishap/launchers
link_setting mimeapps.list /etc/xdg/mimeapps.list
link_setting chromium-flags.sh /etc/chromium.d/mishap
link_setting chromium-policies.json /etc/chromium/policies/managed/mishap.json
link_setting thunderbird-policies.json /etc/thunderbird/policies/policies.json
link_setting libreoffice.xcd /usr/lib/libreoffice/share/registry/mishap.xcd
rm /etc/gimp/2.0/gimprc
link_setting gimprc /etc/gimp/2.0/gimprc

ln -s chromium /usr/bin/google-chrome
ln -s chromium /usr/bin/google-chrome-stable
sed 's|^Exec=/usr/bin/chromium|Exec=/usr/bin/google-chrome-stable|' /usr/share/applications/chromium.desktop \
  >/usr/share/applications/google-chrome.desktop
echo NoDisplay=true >>/usr/share/applications/chromium.desktop
update-desktop-database
# Tasks end the browser with `pkill chrome`, and its processes are named after this file.
mv /usr/lib/chromium/{chromium,chrome}
ln -s chrome /usr/lib/chromium/chromium

# Its splash screen would pass for the window that a task waits for.
sed -i 's/^Logo=1/Logo=0/' /usr/lib/libreoffice/program/sofficerc
sed -i 's/(maximized "no")/(maximized "yes")/' /etc/gimp/2.0/sessionrc
# There is no screen saver, and players would leave this running to hold it off.
ln -s /bin/true /usr/local/bin/xdg-screensaver
# Scorers install wheels that they bring along.
rm /usr/lib/python3.11/EXTERNALLY-MANAGED

ln -s /usr/lib/notification-daemon/notification-daemon /usr/local/bin/dunst
