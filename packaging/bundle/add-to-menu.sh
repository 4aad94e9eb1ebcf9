#!/bin/sh
# Puts Necrodesk in this user's application menu, and makes campaigns open in it.
# Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/necrodesk.desktop
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/necrodesk.svg" "$data/icons/hicolor/scalable/apps/"
# An Exec line is unescaped twice: once as a string, and once as a quoted argument.
program=$(printf %s "$here/necrodesk" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/necrodesk.desktop"
    printf 'Exec="%s" %%F\n' "$program"
} >"$entry"
mkdir -p "$data/mime/packages"
cp "$here/necrodesk-mime.xml" "$data/mime/packages/"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Wrote $entry"
