# shellcheck shell=sh
# Read by Debian's launcher of Chromium.

# Its own sandbox needs namespaces, which a desktop may not make. --test-type hides the warning about that.
CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-sandbox --test-type --disable-gpu --disable-dev-shm-usage"
# Tasks look for the profile where Google Chrome keeps it.
CHROMIUM_FLAGS="$CHROMIUM_FLAGS --user-data-dir=$HOME/.config/google-chrome --password-store=basic"
CHROMIUM_FLAGS="$CHROMIUM_FLAGS --no-first-run --no-default-browser-check --hide-crash-restore-bubble"
CHROMIUM_FLAGS="$CHROMIUM_FLAGS --disable-background-networking --disable-component-update --disable-sync"
CHROMIUM_FLAGS="$CHROMIUM_FLAGS --force-renderer-accessibility --start-maximized"
# Scorers need DevTools also in a browser that the agent has started. With it, a headless one would not end.
case " $*" in
  *" --headless"*) ;;
  *) CHROMIUM_FLAGS="$CHROMIUM_FLAGS --remote-debugging-port=1337" ;;
esac
export ACCESSIBILITY_ENABLED=1
