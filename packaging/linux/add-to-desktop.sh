#!/bin/sh
# Put the app in this folder in the user's menu, and have it open .fracas files. Run it again if the folder moves.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}

install -D -m 644 "$here/fracas.svg" "$share/icons/hicolor/scalable/apps/fracas.svg"
install -D -m 644 "$here/fracas.xml" "$share/mime/packages/fracas.xml"
mkdir -p "$share/applications"
program=$(printf '%s' "$here/fracas" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/fracas.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$share/applications/fracas.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$share/applications"; fi
echo "Fracas is in your menu, and opens .fracas files."
