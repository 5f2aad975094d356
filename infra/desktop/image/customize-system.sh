#!/bin/bash
# Runs inside the larger image, and sets up its time zone, sound and settings application.
set -euo pipefail

link_system_file() {
  ln --symbolic --force "/opt/mishap/system/$1" "$2"
}

add_command() {
  printf '#!/bin/sh\nexec sh /opt/mishap/system/%s.sh "$@"\n' "$1" >"$2/$1"
  chmod 0755 "$2/$1"
}

# A task that asks for UTC must not be done already. timedated would let /etc/timezone go stale.
ln --symbolic --force ../usr/share/zoneinfo/Asia/Hong_Kong /etc/localtime
rm /etc/timezone
add_command timedatectl /usr/bin
link_system_file timedated.service /usr/share/dbus-1/system-services/org.freedesktop.timedate1.service
link_system_file polkit.rules /etc/polkit-1/rules.d/40-desktop.rules

rm /etc/pulse/client.conf.d/*
for name in client.conf daemon.conf default.pa; do link_system_file "pulse/$name" "/etc/pulse/$name"; done

add_command gnome-control-center /usr/local/bin
# Opening a panel would otherwise choose an alert sound and change two folders' permissions.
mkdir -p /etc/skel/.local/share/sounds/__custom
ln -s /usr/share/sounds/gnome/default/alerts/click.ogg /etc/skel/.local/share/sounds/__custom/bell-terminal.ogg
chmod 0775 /var/lib/AccountsService/icons
chmod 0700 /var/lib/AccountsService/users

# A task's setup makes a folder here without sudo.
chgrp user /home
chmod 1775 /home
