#!/bin/bash
# Runs inside the larger image, where the builder has put code-server's build of VS Code.
set -euo pipefail

cd /usr/share/code

# Only the chat agent uses it, which needs a network.
rm -r app/node_modules/@github

# Fails if another version has nothing to replace.
edit() {
  grep --quiet --fixed-strings "$2" "$1"
  sed -i "s|$2|$3|" "$1"
}

# After each key, a terminal would run ten commands to see whether it is busy, and the evidence would list them.
edit app/out/vs/platform/terminal/node/ptyHostMain.js 'async _refreshActive(){' '&return;'

# A link by another name, so that `pkill chromium` spares the editor and `pkill code` ends it.
ln --logical /usr/lib/chromium/chromium code
ln -s /usr/lib/chromium/{*.pak,*.bin,*.dat,*.so*,*.json,locales,chrome_crashpad_handler} .

# The rest only points at the session's files, so that changing them costs no rebuild.
ln -s /opt/mishap/apps/editor/extension app/extensions/desktop-window
ln -s /opt/mishap/apps/editor/page.js app/out/desktop-page.js
edit app/out/vs/code/browser/workbench/workbench.html '</body>' \
  '&<script src="{{WORKBENCH_WEB_BASE_URL}}/out/desktop-page.js"></script>'
ln -s /opt/mishap/apps/editor/code.desktop /usr/share/applications/code.desktop
cat >/usr/bin/code <<'END'
#!/bin/sh
exec /usr/bin/python3 -E -B /opt/mishap/apps/editor/command.py "$@"
END
chmod 0755 /usr/bin/code
