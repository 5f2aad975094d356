#!/bin/sh
# It shows its panels only under GNOME's name, and the screen has no OpenGL.
XDG_CURRENT_DESKTOP=GNOME GSK_RENDERER=cairo exec /usr/bin/gnome-control-center "$@"
