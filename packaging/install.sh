#!/bin/sh
# Ships inside the Linux bundle. Adds the bundle, where it now lies, to this user's application menu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/icons"
cp -R "$here/icons/hicolor" "$share/icons/"
{
    grep -v '^Exec=' "$here/affray.desktop"
    printf 'Exec="%s/affray" %%f\n' "$here"
} > "$share/applications/affray.desktop"
echo "Affray is in your application menu. Run this again if you move $here."
