#!/bin/bash
# The home folder is not part of the image, because an overlay cannot rename the image's folders.
set -euo pipefail

cp -r /etc/skel/. .
xdg-user-dirs-update
mkdir -p .cache .config/{dconf,gtk-3.0} .local/share
dconf compile .config/dconf/user /opt/mishap/dconf
: >.sudo_as_admin_successful
printf 'file:///home/user/%s\n' Documents Downloads Music Pictures Videos >.config/gtk-3.0/bookmarks
