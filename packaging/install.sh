#!/bin/sh
# Ships inside the Linux bundle. Adds the bundle, where it now lies, to this user's application menu.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
# Within Exec's quotes these signs need a backslash, which the entry's own format then doubles.
quoted=$(printf %s "$here" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/&&/g' -e 's/%/%%/g')
mkdir -p "$share/applications" "$share/icons"
cp -R "$here/icons/hicolor" "$share/icons/"
{
    grep -v '^Exec=' "$here/affray.desktop"
    printf 'Exec="%s/affray" %%f\n' "$quoted"
} > "$share/applications/affray.desktop"
echo "Affray is in your application menu. Run this again if you move $here."
