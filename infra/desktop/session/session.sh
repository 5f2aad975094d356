#!/bin/bash
# The user's session. It ends with the guest server or the X server, whichever stops first.
# With MISHAP_HEADLESS, there is no X server.
set -euo pipefail

headless=${MISHAP_HEADLESS-}
screen=${MISHAP_SCREEN-1920x1080}
unset MISHAP_HEADLESS MISHAP_SCREEN
export HOME=/home/user USER=user LOGNAME=user SHELL=/bin/bash LANG=en_US.UTF-8
export XDG_RUNTIME_DIR=/run/user/1000 XDG_SESSION_TYPE=tty XDG_CONFIG_DIRS=/opt/mishap/xdg:/etc/xdg
export DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/1000/bus
vital=()

start_x_server() {
  export DISPLAY=:0 XDG_SESSION_TYPE=x11 XAUTHORITY=/run/user/1000/Xauthority GTK_OVERLAY_SCROLLING=0
  # Without an entry, Python's X library prints a warning into every command's output.
  touch "$XAUTHORITY"
  xauth add :0 . "$(mcookie)"

  mkfifo /run/mishap/display
  Xvfb :0 -screen 0 "${screen}x24" -dpi 96 -fbdir /run/mishap/screen -ac -noreset -nolisten tcp \
    -extension GLX -s 0 -displayfd 4 4>/run/mishap/display &
  vital+=($!)
  read -r </run/mishap/display
}

start_window_manager() {
  /usr/libexec/at-spi-bus-launcher --launch-immediately --a11y=1 &
  # On a busy machine a key could stay down long enough to repeat.
  xset r off
  # The first key from XTEST makes X announce a new keyboard, and Openbox drops its shortcuts while it
  # reads that. So the first key is pressed before Openbox starts.
  xdotool key shift
  xsetroot -cursor_name left_ptr
  # Openbox would read the compose table again each time typing maps a spare key.
  XCOMPOSEFILE=/dev/null openbox --sm-disable --startup 'bash /opt/mishap/autostart.sh' &
}

# Descriptor 3 is the guest server's socket, and nobody else's.
{
  bash /opt/mishap/furnish-home.sh
  # shellcheck source=/dev/null
  [ ! -e /etc/mishap/session.sh ] || . /etc/mishap/session.sh
  [ "$headless" ] || start_x_server
  # Settings are written through it, with or without a screen.
  dbus-daemon --session --address="$DBUS_SESSION_BUS_ADDRESS" --fork
  [ "$headless" ] || start_window_manager
} 3>&-

# This is `python3 -m mishap_guest`, but without a PYTHONPATH that every command would inherit.
python3 -B -c '
import sys
sys.path[0] = "/opt/mishap"
import mishap_guest.__main__' &
wait -n "${vital[@]}" $!
