#!/bin/sh
# Install FCM Desktop for the current user. With --remove, uninstall it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
app=$HOME/.local/opt/fcm-desktop
bin=$HOME/.local/bin
entry=$data/applications/fcm-desktop.desktop
type=$data/mime/packages/fcm-desktop.xml
icon=$data/icons/hicolor/scalable/apps/fcm-desktop.svg

if [ "${1:-}" = --remove ]; then
    rm -rf "$app" "$bin/fcm-desktop" "$bin/fcm-batch" "$entry" "$type" "$icon"
    echo "FCM Desktop is removed."
else
    mkdir -p "${app%/*}" "$bin" "${entry%/*}" "${type%/*}" "${icon%/*}"
    rm -rf "$app.new"
    cp -a "$here" "$app.new"
    rm -rf "$app"
    mv "$app.new" "$app"
    ln -sf "$app/fcm-desktop" "$app/fcm-batch" "$bin/"
    cp "$app/_internal/fcm-desktop.svg" "$icon"
    cp "$app/_internal/fcm-desktop.xml" "$type"
    { cat "$app/_internal/fcm-desktop.desktop"; printf 'Exec="%s" %%F\n' "$app/fcm-desktop"; } >"$entry"
    echo "FCM Desktop is in your applications menu. To remove it: $app/install.sh --remove"
fi
# A desktop that lacks these tools finds the changes at the next login.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
