# shellcheck shell=bash
# Read by the session, on the larger image only.

# These put GIMP and VLC into the accessibility tree.
export GTK2_MODULES=gail:atk-bridge QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1
# Tasks find its window by this class, to which Debian would add a suffix.
export MOZ_APP_REMOTINGNAME=thunderbird

# Tasks edit some of these before their programs have ever run.
cp -r /opt/mishap/apps/config/. ~/.config
# As their programs leave them, so that saving a preference changes no permissions.
chmod 0600 ~/.config/vlc/vlcrc ~/.config/google-chrome/Default/Preferences
mkdir -p ~/.config/Code/User
